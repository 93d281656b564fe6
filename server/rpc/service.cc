#include "rpc/service.h"

#include <grpcpp/impl/codegen/server_callback_handlers.h>
#include <grpcpp/support/server_callback.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "base/error.h"
#include "rpc/limits.h"
#include "rpc/status.h"

namespace pegbox::rpc {
namespace {

using engine::Clock;
using engine::WorkClass;

// A larger request is parsed as short work.
constexpr size_t kMaxInlineRequestBytes = 8 * engine::kKiB;
// What a request, its parsed form and its answer take together, for each byte on the wire.
constexpr size_t kBytesPerRequestByte = 4;

}  // namespace

// gRPC keeps all that this refers to until the call's reactor is done.
struct Service::Call {
  const Method& method;
  grpc::CallbackServerContext& context;
  const grpc::ByteBuffer& request;
  grpc::ByteBuffer& reply;
  Clock::time_point arrival = Clock::now();

  ReplyTask Prepare(engine::Engine& engine) const {
    grpc::Slice bytes;
    if (!request.TrySingleSlice(&bytes).ok() && !request.DumpToSingleSlice(&bytes).ok()) {
      throw InvalidArgument("the call has no readable request");
    }
    return method.prepare(engine, {reinterpret_cast<const char*>(bytes.begin()), bytes.size()});
  }

  void SetReply(const std::string& bytes) const {
    if (bytes.size() > kMaxMessageBytes) {
      throw Error(ErrorCode::kResourceExhausted, "the reply would pass 4 MiB; split the batch");
    }
    grpc::Slice slice(bytes);
    grpc::ByteBuffer(&slice, 1).Swap(&reply);
  }
};

// A call that runs on one of the engine's lanes. gRPC owns it once Start() has returned.
class Service::QueuedCall final : public grpc::ServerUnaryReactor {
 public:
  QueuedCall(Service& service, const Call& call) : service_(service), call_(call) {
    const auto time_left = call.context.deadline() - std::chrono::system_clock::now();
    limits_ = {call.arrival, std::min<engine::Duration>(time_left, engine::kForever),
               service.engine_.options().max_solve_time, cancelled_.get_token()};
  }

  // With no task, the request has yet to be parsed. Throws if the lane has no room.
  void Start(std::optional<ReplyTask> task) {
    engine::Lane& lane = service_.engine_.lane(task ? task->work_class : WorkClass::kShort);
    const size_t length = call_.request.Length();
    place_ = lane.Admit(task ? length + task->bytes : length * kBytesPerRequestByte);
    task_ = std::move(task);
    lane.Start(limits_, [this](engine::Job& job) { Run(job); });
  }

  void OnCancel() override { cancelled_.request_stop(); }
  void OnDone() override { delete this; }

 private:
  void Run(engine::Job& job) {
    grpc::Status status;
    try {
      if (!task_) {
        job.Checkpoint();
        task_ = call_.Prepare(service_.engine_);
        if (task_->work_class == WorkClass::kLong) return Start(std::move(task_));
      }
      call_.SetReply(task_->run(job));
    } catch (...) {
      status = StatusOfCurrentException();
    }
    task_.reset();
    service_.Finish(call_, status, *this);  // This may be deleted from here on.
  }

  Service& service_;
  const Call call_;
  std::stop_source cancelled_;
  engine::Limits limits_;
  engine::Lease place_;
  std::optional<ReplyTask> task_;
};

Service::Service(engine::Engine& engine, Observer observer)
    : engine_(engine), observer_(std::move(observer)) {
  // This is what the generated WithRawCallbackMethod_* classes do, one method each.
  using Handler = grpc::internal::CallbackUnaryHandler<grpc::ByteBuffer, grpc::ByteBuffer>;
  int index = 0;
  for (const Method& method : Methods()) {
    AddMethod(new grpc::internal::RpcServiceMethod(method.path,
                                                   grpc::internal::RpcMethod::NORMAL_RPC, nullptr));
    MarkMethodRawCallback(index++, new Handler([this, &method](auto context, auto in, auto out) {
                            return Handle({method, *context, *in, *out});
                          }));
  }
}

grpc::ServerUnaryReactor* Service::Handle(const Call& call) {
  grpc::Status status;
  try {
    if (grpc::ServerUnaryReactor* queued = AnswerOrQueue(call)) return queued;
  } catch (...) {
    status = StatusOfCurrentException();
  }
  grpc::ServerUnaryReactor* reactor = call.context.DefaultReactor();
  Finish(call, status, *reactor);
  return reactor;
}

// Null when the call has been answered.
grpc::ServerUnaryReactor* Service::AnswerOrQueue(const Call& call) {
  if (closed_) throw Error(ErrorCode::kUnavailable, "the server is shutting down");
  std::optional<ReplyTask> task;
  if (call.request.Length() <= kMaxInlineRequestBytes) task = call.Prepare(engine_);
  if (task && task->work_class == WorkClass::kLookUp) {
    engine::Job job;
    call.SetReply(task->run(job));
    return nullptr;
  }
  auto queued = std::make_unique<QueuedCall>(*this, call);
  queued->Start(std::move(task));
  return queued.release();
}

void Service::Finish(const Call& call, const grpc::Status& status,
                     grpc::ServerUnaryReactor& reactor) const {
  if (observer_) {
    observer_(
        {call.method, status.error_code(), status.error_message(), Clock::now() - call.arrival});
  }
  reactor.Finish(status);
}

}  // namespace pegbox::rpc
