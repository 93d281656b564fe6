#include "server/grpc/solver_service.h"

#include <algorithm>
#include <utility>

#include "server/base/error.h"
#include "server/grpc/status_details.h"

namespace pegbox::rpc {
namespace {

// A client takes a reply up to this size from its socket in one read, so it cannot be cut in two.
constexpr size_t kLargeReplyBytes = 8 * kKiB;

// What HTTP/2 lets a client send before the server asks for more.
constexpr size_t kUnreadRequestBytes = 64 * kKiB;

}  // namespace

Duration TimeToRead(size_t reply_bytes) {
  constexpr size_t kBytesPerMillisecond = 8 * kKiB;
  return std::chrono::milliseconds(100 + reply_bytes / kBytesPerMillisecond);
}

// Lives until its reply has been sent.
class SolverService::Call final : public std::enable_shared_from_this<Call>, private api::Call {
 public:
  Call(SolverService& service, const api::Method& method, std::shared_ptr<GenericCall> call)
      : api::Call(method), service_(service), call_(std::move(call)) {}

  ~Call() override {
    if (large_reply_bytes_ > 0) {
      {
        const std::lock_guard lock(service_.mutex_);
        Clock::time_point& read_by = service_.large_replies_read_by_;
        read_by = std::max(read_by, Clock::now() + TimeToRead(large_reply_bytes_));
      }
      service_.CountDown(service_.large_replies_);
    }
    if (is_early_) service_.CountDown(service_.early_calls_);
    service_.CountDown(service_.calls_);
  }

  // Here and in Finish(), counting comes before the look at the stage. So a stop that changes
  // the stage and then finds no call has missed none.
  void Start() {
    ++service_.calls_;
    ++service_.early_calls_;
    const Stage stage = service_.stage_;
    is_early_ = stage == Stage::kServing;
    if (!is_early_) service_.CountDown(service_.early_calls_);
    if (stage == Stage::kIgnoring) return;
    self_ = shared_from_this();
    try {
      call_->ReadRequest(method().is_batch(), [this](bool arrived) {
        has_request_ = arrived;
        service_.dispatcher_.Dispatch(*this);
      });
    } catch (...) {
      service_.dispatcher_.Refuse(*this);
    }
  }

 private:
  Clock::time_point Arrival() const override { return arrival_; }

  Duration Deadline() const override {
    const auto time_left = call_->deadline() - std::chrono::system_clock::now();
    return time_left < kForever ? Clock::now() - arrival_ + time_left : kForever;
  }

  std::stop_token Cancellation() override { return call_->ended(); }

  size_t MaxRequestBytes() const override { return call_->MaxRequestBytes(); }

  std::optional<std::string_view> Request(size_t max_bytes) override {
    if (has_request_) return call_->Request(max_bytes);
    // The caller has gone, sent too much or sent nothing. Only a batch takes long enough to make
    // the first of these likely.
    throw Error(method().is_batch() ? ErrorCode::kCancelled : ErrorCode::kInvalidArgument,
                "the call has no readable request");
  }

  size_t BytesToCharge() const override { return kUnreadRequestBytes + call_->unbounded_bytes(); }

  void ReleaseRequest() override { call_->DropRequest(); }

  // gRPC takes one write at a time, and holds it back while the client's window is full.
  void SendUpdate(std::string message) override {
    AfterWrite([message = std::move(message)](Call& call) {
      call.call_->Write(message, [self = call.shared_from_this()](bool) { self->OnWritten(); });
    });
  }

  // Runs `next` once no write is pending, unless another step has taken its place by then.
  void AfterWrite(std::function<void(Call&)> next) {
    std::unique_lock lock(write_mutex_);
    if (std::exchange(is_writing_, true)) {
      after_write_ = std::move(next);
      return;
    }
    lock.unlock();
    next(*this);
  }

  void OnWritten() {
    std::unique_lock lock(write_mutex_);
    const std::function<void(Call&)> next = std::exchange(after_write_, nullptr);
    is_writing_ = next != nullptr;
    lock.unlock();
    if (next) next(*this);
  }

  void Finish(const api::Status& status, std::string reply) override {
    if (!method().is_stream()) return End(status, reply);
    AfterWrite([status, reply = std::move(reply)](Call& call) { call.End(status, reply); });
  }

  void End(const api::Status& status, const std::string& reply) {
    const std::shared_ptr<Call> self = std::move(self_);
    call_->DropRequest();
    if (status.problem) {
      return call_->End(StatusWithProblem(static_cast<grpc::StatusCode>(status.code),
                                          status.message, *status.problem),
                        [self](bool) {});
    }
    if (reply.size() > kLargeReplyBytes) {
      ++service_.large_replies_;
      if (service_.stage_ >= Stage::kFinishing) return service_.CountDown(service_.large_replies_);
      large_reply_bytes_ = reply.size();
      if (service_.may_close_soon_)
        return call_->Write(reply, [self](bool ok) { self->EndOnceRead(ok); });
    }
    call_->Reply(reply, [self](bool) {});
  }

  // Keeping the call open keeps its connection open: see TimeToRead().
  void EndOnceRead(bool was_written) {
    const auto end = [self = shared_from_this()](bool) {
      self->call_->End(grpc::Status::OK, [self](bool) {});
    };
    if (!was_written || !service_.may_close_soon_(call_->Peer())) return end(true);
    // The call must still end before its deadline.
    const Duration time_left = Deadline() - (Clock::now() - arrival_);
    call_->Wait(std::min(TimeToRead(large_reply_bytes_), time_left / 2), end);
  }

  SolverService& service_;
  const std::shared_ptr<GenericCall> call_;
  const Clock::time_point arrival_ = Clock::now();
  std::shared_ptr<Call> self_;  // Set while the dispatcher has the call.
  bool is_early_ = false;
  bool has_request_ = false;
  size_t large_reply_bytes_ = 0;
  // For a stream.
  std::mutex write_mutex_;
  bool is_writing_ = false;
  std::function<void(Call&)> after_write_;
};

SolverService::SolverService(api::Dispatcher& dispatcher, MayCloseSoon may_close_soon)
    : dispatcher_(dispatcher), may_close_soon_(std::move(may_close_soon)) {
  for (const api::Method& method : api::Methods()) methods_[method.Path()] = &method;
}

bool SolverService::Handle(const std::shared_ptr<GenericCall>& call) {
  const auto method = methods_.find(call->path());
  if (method == methods_.end()) return false;
  std::make_shared<Call>(*this, *method->second, call)->Start();
  return true;
}

void SolverService::AwaitLargeReplies(Clock::time_point end) {
  AwaitNone(large_replies_, end);
  std::unique_lock lock(mutex_);
  const Clock::time_point read_by = large_replies_read_by_;
  lock.unlock();
  std::this_thread::sleep_until(read_by);
}

void SolverService::CountDown(std::atomic<int>& calls) {
  if (--calls > 0 || stage_ == Stage::kServing) return;
  const std::lock_guard lock(mutex_);
  call_ended_.notify_all();
}

void SolverService::AwaitNone(const std::atomic<int>& calls, Clock::time_point end) {
  std::unique_lock lock(mutex_);
  call_ended_.wait_until(lock, end, [&] { return calls == 0; });
}

}  // namespace pegbox::rpc
