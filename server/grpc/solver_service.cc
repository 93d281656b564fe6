#include "server/grpc/solver_service.h"

#include <grpcpp/alarm.h>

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

class SolverService::Call final : public IncomingCall, private api::Call {
 public:
  Call(SolverService& service, const api::Method& method) : api::Call(method), service_(service) {}

  ~Call() override {
    if (large_reply_bytes_ > 0) {
      {
        const std::lock_guard lock(service_.mutex_);
        Clock::time_point& read_by = service_.large_replies_read_by_;
        read_by = std::max(read_by, Clock::now() + TimeToRead(large_reply_bytes_));
      }
      service_.CountDown(service_.large_replies_);
    }
    Uncount();
  }

 private:
  // Here and in SendLarge(), counting comes before the look at the stage. So a stop that changes
  // the stage and then finds no call has missed none.
  void OnArrival() override {
    arrival_ = Clock::now();
    ++service_.calls_;
    ++service_.early_calls_;
    is_counted_ = true;
    const Stage stage = service_.stage_;
    is_early_ = stage == Stage::kServing;
    if (!is_early_) service_.CountDown(service_.early_calls_);
    if (stage == Stage::kIgnoring) return Uncount();
    Hold();
    try {
      ReadRequest(method().is_batch());
    } catch (...) {
      service_.dispatcher_.Refuse(*this);
    }
  }

  void Uncount() {
    if (!std::exchange(is_counted_, false)) return;
    if (is_early_) service_.CountDown(service_.early_calls_);
    service_.CountDown(service_.calls_);
  }

  void OnRequest(bool arrived) override {
    has_request_ = arrived;
    service_.dispatcher_.Dispatch(*this);
  }

  void OnDone() override { cancelled_.request_stop(); }

  Clock::time_point Arrival() const override { return arrival_; }

  Duration Deadline() const override {
    const auto time_left = context_.deadline() - std::chrono::system_clock::now();
    return time_left < kForever ? Clock::now() - arrival_ + time_left : kForever;
  }

  std::stop_token Cancellation() override { return cancelled_.get_token(); }

  size_t MaxRequestBytes() const override { return MostRequestBytes(); }

  std::optional<std::string_view> Request(size_t max_bytes) override {
    if (has_request_) return RequestBytes(max_bytes);
    // The caller has gone, sent too much or sent nothing. Only a batch takes long enough to make
    // the first of these likely.
    throw Error(method().is_batch() ? ErrorCode::kCancelled : ErrorCode::kInvalidArgument,
                "the call has no readable request");
  }

  // A request in pieces is copied whole before it is parsed, and so is held twice for a moment.
  size_t BytesToCharge() const override { return kUnreadRequestBytes + 2 * unbounded_bytes(); }

  void ReleaseRequest() override { DropRequest(); }

  void Finish(const api::Status& status, std::string reply) override {
    DropRequest();
    if (status.code != api::StatusCode::kOk) {
      End(StatusWithProblem(static_cast<grpc::StatusCode>(status.code), status.message,
                            *status.problem));
    } else if (reply.size() > kLargeReplyBytes) {
      SendLarge(reply);
    } else {
      Reply(reply);
    }
    Release();
  }

  void SendLarge(const std::string& reply) {
    ++service_.large_replies_;
    if (service_.stage_ >= Stage::kFinishing) {
      service_.CountDown(service_.large_replies_);
      return Uncount();
    }
    large_reply_bytes_ = reply.size();
    if (!service_.may_close_soon_) return Reply(reply);
    stream_.Write(BufferOf(reply), Expect<Call, &Call::OnReplyWritten>(written_));
  }

  // Keeping the call open keeps its connection open: see TimeToRead().
  void OnReplyWritten(bool ok) {
    if (!ok || !service_.may_close_soon_(Peer())) return End(grpc::Status::OK);
    // The call must still end before its deadline.
    const Duration time_left = Deadline() - (Clock::now() - arrival_);
    const Duration delay = std::min(TimeToRead(large_reply_bytes_), time_left / 2);
    alarm_.emplace().Set(&loop().queue(), std::chrono::system_clock::now() + delay,
                         Expect<Call, &Call::OnReplyRead>(read_by_client_));
  }

  void OnReplyRead(bool /*ok*/) { End(grpc::Status::OK); }

  SolverService& service_;
  Clock::time_point arrival_;
  bool is_counted_ = false;
  bool is_early_ = false;
  bool has_request_ = false;
  size_t large_reply_bytes_ = 0;
  std::stop_source cancelled_;
  Event written_, read_by_client_;
  std::optional<grpc::Alarm> alarm_;
};

SolverService::SolverService(api::Dispatcher& dispatcher, MayCloseSoon may_close_soon)
    : dispatcher_(dispatcher), may_close_soon_(std::move(may_close_soon)) {
  for (const api::Method& method : api::Methods()) {
    Add(method.Path(), [this, &method] { return new Call(*this, method); });
  }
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
