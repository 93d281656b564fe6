#include "server/grpc/service.h"

#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/server_callback.h>

#include <algorithm>
#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>

#include "server/api/limits.h"
#include "server/base/error.h"

namespace pegbox::rpc {
namespace {

using engine::Job;
using engine::WorkClass;
using grpc::ByteBuffer;

// A larger request is parsed as short work.
constexpr size_t kMaxInlineRequestBytes = 8 * kKiB;

// What HTTP/2 lets a client send before the server asks for more.
constexpr size_t kUnreadBatchBytes = 64 * kKiB;
// An upload that takes longer lets the next one start.
constexpr std::chrono::seconds kUploadTurn(1);

// All that this refers to lives until the call's reactor is done.
struct Call {
  engine::Engine& engine;
  const api::Observer& observer;
  const api::Method& method;
  grpc::CallbackServerContext& context;
  ByteBuffer& reply;
  Clock::time_point arrival = Clock::now();

  api::Prepared Prepare(const ByteBuffer& request) const {
    grpc::Slice bytes;
    if (!request.TrySingleSlice(&bytes).ok() && !request.DumpToSingleSlice(&bytes).ok()) {
      throw InvalidArgument("the call has no readable request");
    }
    return method.prepare(engine, {reinterpret_cast<const char*>(bytes.begin()), bytes.size()});
  }

  // Answers the call, unless that is work of a class above `most`, which it then returns.
  std::optional<api::ReplyTask> AnswerUpTo(WorkClass most, const ByteBuffer& request,
                                           Job& job) const {
    api::Prepared prepared = Prepare(request);
    api::ReplyTask* const task = std::get_if<api::ReplyTask>(&prepared);
    if (task != nullptr && task->work_class > most) return std::move(*task);
    Answer(task != nullptr ? task->run(job) : std::move(std::get<std::string>(prepared)));
    return std::nullopt;
  }

  void Answer(const std::string& bytes) const {
    if (bytes.size() > api::kMaxMessageBytes) {
      throw Error(ErrorCode::kResourceExhausted, "the reply would pass 4 MiB; split the batch");
    }
    grpc::Slice slice(bytes);
    ByteBuffer(&slice, 1).Swap(&reply);
  }

  // The reactor, and this with it, may be gone once its Finish() has been called.
  template <typename Reactor>
  void Finish(Reactor& reactor, const api::Status& status) const {
    if (observer) observer({method, status, arrival});
    reactor.Finish({static_cast<grpc::StatusCode>(status.code), status.message});
  }
};

// A call that runs on the engine's queues, and deletes itself when gRPC is done with it.
template <typename Reactor>
class QueuedCall : public Reactor {
 public:
  explicit QueuedCall(const Call& call) : call_(call) {
    const auto time_left = call.context.deadline() - std::chrono::system_clock::now();
    limits_ = {call.arrival, std::min<Duration>(time_left, kForever),
               call.engine.options().max_solve_time, cancelled_.get_token()};
  }

  void OnCancel() override { cancelled_.request_stop(); }
  void OnDone() override { delete this; }

  void QueueTask(api::ReplyTask task) {
    const size_t bytes = task.bytes;
    const WorkClass work_class = task.work_class;
    Queue(work_class, bytes, [this, task = std::move(task)](Job& job) {
      call_.Answer(task.run(job));
      return std::nullopt;
    });
  }

  void QueueParsing(const ByteBuffer& request) {
    Queue(WorkClass::kShort, 2 * request.Length(),
          [this, &request](Job& job) { return AnswerUnlessLong(request, job); });
  }

 protected:
  // Either answers the call, or returns the work that is left.
  using Step = std::function<std::optional<api::ReplyTask>(Job&)>;

  // Runs `step` on a queue. Whatever happens, the call is finished in the end.
  void Queue(WorkClass work_class, size_t bytes, Step step) {
    try {
      engine::WorkQueue& queue = call_.engine.queue(work_class);
      place_ = queue.Admit(bytes);
      queue.Start(limits_, [this, step = std::move(step)](Job& job) { Run(step, job); });
    } catch (...) {
      call_.Finish(*this, api::StatusOfCurrentException());
    }
  }

  std::optional<api::ReplyTask> AnswerUnlessLong(const ByteBuffer& request, Job& job) {
    job.Checkpoint();
    std::optional<api::ReplyTask> rest = call_.AnswerUpTo(WorkClass::kShort, request, job);
    if (rest) rest->bytes += request.Length();
    return rest;
  }

  const Call call_;
  engine::Limits limits_;

 private:
  void Run(const Step& step, Job& job) {
    api::Status status;
    try {
      if (std::optional<api::ReplyTask> rest = step(job)) return QueueTask(std::move(*rest));
    } catch (...) {
      status = api::StatusOfCurrentException();
    }
    call_.Finish(*this, status);
  }

  std::stop_source cancelled_;
  engine::Lease place_;
};

// gRPC reads the whole request of a unary call before it runs the handler, however many arrive at
// once. On the wire such a call is also a stream of one request, which is read only on demand: so a
// batch waits in its sender's memory until it has a turn.
class BatchCall final : public QueuedCall<grpc::ServerReadReactor<ByteBuffer>> {
 public:
  explicit BatchCall(const Call& call) : QueuedCall(call) {}

  void Start() {
    Queue(WorkClass::kShort, kUnreadBatchBytes, [this](Job& job) {
      std::optional<api::ReplyTask> rest;
      call_.engine.intake().Run(limits_, [&](Job& turn) {
        Receive(turn);
        rest = AnswerUnlessLong(request_, job);
      });
      return rest;
    });
  }

  void OnReadDone(bool ok) override { read_.set_value(ok); }

 private:
  void Receive(Job& turn) {
    turn.Checkpoint();
    std::future<bool> read = read_.get_future();
    StartRead(&request_);
    const auto arrives_within = [&](Duration time) {
      return read.wait_for(time) == std::future_status::ready;
    };
    if (!arrives_within(kUploadTurn)) {
      turn.Await([&] { return arrives_within(std::chrono::milliseconds(10)); });
    }
    if (!read.get()) throw Error(ErrorCode::kCancelled, "the request did not arrive");
  }

  ByteBuffer request_;
  std::promise<bool> read_;
};

grpc::ServerUnaryReactor* StartCall(const Call& call, const ByteBuffer& request) {
  using UnaryCall = QueuedCall<grpc::ServerUnaryReactor>;
  api::Status status;
  try {
    call.engine.CheckOpen();
    if (request.Length() > kMaxInlineRequestBytes) {
      auto* queued = new UnaryCall(call);
      queued->QueueParsing(request);
      return queued;
    }
    Job look_up;
    if (std::optional<api::ReplyTask> rest =
            call.AnswerUpTo(WorkClass::kLookUp, request, look_up)) {
      auto* queued = new UnaryCall(call);
      queued->QueueTask(std::move(*rest));
      return queued;
    }
  } catch (...) {
    status = api::StatusOfCurrentException();
  }
  grpc::ServerUnaryReactor* reactor = call.context.DefaultReactor();
  call.Finish(*reactor, status);
  return reactor;
}

grpc::ServerReadReactor<ByteBuffer>* StartBatchCall(const Call& call) {
  auto* batch = new BatchCall(call);
  try {
    call.engine.CheckOpen();
    batch->Start();
  } catch (...) {
    call.Finish(*batch, api::StatusOfCurrentException());
  }
  return batch;
}

// Registers each method as the generated WithRawCallbackMethod_* classes do.
class Service final : public grpc::Service {
 public:
  Service(engine::Engine& engine, api::Observer observer)
      : engine_(engine), observer_(std::move(observer)) {
    using grpc::internal::RpcMethod;
    int index = 0;
    for (const api::Method& method : api::Methods()) {
      const auto type = method.is_batch ? RpcMethod::CLIENT_STREAMING : RpcMethod::NORMAL_RPC;
      AddMethod(new grpc::internal::RpcServiceMethod(method.path, type, nullptr));
      MarkMethodRawCallback(index++, NewHandler(method));
    }
  }

 private:
  grpc::internal::MethodHandler* NewHandler(const api::Method& method) {
    if (method.is_batch) {
      return new grpc::internal::CallbackClientStreamingHandler<ByteBuffer, ByteBuffer>(
          [this, &method](auto* context, ByteBuffer* reply) {
            return StartBatchCall({engine_, observer_, method, *context, *reply});
          });
    }
    return new grpc::internal::CallbackUnaryHandler<ByteBuffer, ByteBuffer>(
        [this, &method](auto* context, const ByteBuffer* request, ByteBuffer* reply) {
          return StartCall({engine_, observer_, method, *context, *reply}, *request);
        });
  }

  engine::Engine& engine_;
  const api::Observer observer_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeService(engine::Engine& engine, api::Observer observer) {
  return std::make_unique<Service>(engine, std::move(observer));
}

}  // namespace pegbox::rpc
