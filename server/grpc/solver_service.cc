#include "server/grpc/solver_service.h"

#include <grpcpp/alarm.h>

#include <algorithm>
#include <utility>

#include "server/base/error.h"

namespace pegbox::rpc {
namespace {

// A client takes a smaller reply from its socket in one read.
constexpr size_t kLargeReplyBytes = 8 * kKiB;

// What HTTP/2 lets a client send before the server asks for more.
constexpr size_t kUnreadRequestBytes = 64 * kKiB;

// A client acknowledges what it reads. If the server has closed the socket by then, its kernel
// resets the connection, and the client loses the rest of the reply; it does not retry, since the
// reply's headers have arrived. So the socket stays open this long after a reply has left.
Duration TimeToRead(size_t bytes) {
  constexpr size_t kBytesPerMillisecond = 8 * kKiB;
  return std::chrono::milliseconds(100 + bytes / kBytesPerMillisecond);
}

}  // namespace

class SolverService::Call final : public IncomingCall, private api::Call {
 public:
  Call(SolverService& service, const api::Method& method) : api::Call(method), service_(service) {}

  ~Call() override {
    if (!is_counted_) return;
    if (reply_bytes_ > kLargeReplyBytes) {
      const std::lock_guard lock(service_.mutex_);
      Clock::time_point& read_by = service_.large_replies_read_by_;
      read_by = std::max(read_by, Clock::now() + TimeToRead(reply_bytes_));
    }
    Uncount();
  }

 private:
  void OnArrival() override {
    arrival_ = Clock::now();
    // Counting comes first, so that a stop which sees no call has already changed the stage.
    ++service_.calls_;
    ++service_.early_calls_;
    is_counted_ = true;
    const Stage stage = service_.stage_;
    is_early_ = stage == Stage::kServing;
    if (!is_early_) --service_.early_calls_;
    if (stage == Stage::kIgnoring) return Uncount();
    Hold();
    try {
      ReadRequest(method().is_batch());
    } catch (...) {
      service_.dispatcher_.Refuse(*this);
    }
  }

  void Uncount() {
    is_counted_ = false;
    if (is_early_) --service_.early_calls_;
    --service_.calls_;
    if (service_.stage_ == Stage::kServing) return;
    const std::lock_guard lock(service_.mutex_);
    service_.call_ended_.notify_all();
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

  std::optional<std::string_view> Request(size_t max_bytes) override {
    if (!has_request_) throw Error(ErrorCode::kCancelled, "the request did not arrive");
    return RequestBytes(max_bytes);
  }

  size_t BytesToCharge() const override { return kUnreadRequestBytes + 2 * unbounded_bytes(); }

  void ReleaseRequest() override { DropRequest(); }

  void Finish(const api::Status& status, std::string reply) override {
    DropRequest();
    reply_bytes_ = reply.size();
    if (status.code != api::kOk) {
      End({static_cast<grpc::StatusCode>(status.code), status.message});
    } else if (reply.size() > kLargeReplyBytes && service_.may_close_soon_(Peer())) {
      // Keeping the call open keeps the connection open: see TimeToRead().
      stream_.Write(BufferOf(reply), Expect<Call, &Call::OnReplyWritten>(written_));
    } else {
      Reply(reply);
    }
    Release();
  }

  void OnReplyWritten(bool /*ok*/) {
    // A late reply is no better than a lost one.
    const Duration time_left = Deadline() - (Clock::now() - arrival_);
    const Duration delay = std::min(TimeToRead(reply_bytes_), time_left / 2);
    alarm_.emplace().Set(&loop().queue(), std::chrono::system_clock::now() + delay,
                         Expect<Call, &Call::OnReplyRead>(read_by_client_));
  }

  void OnReplyRead(bool /*ok*/) { End(grpc::Status::OK); }

  SolverService& service_;
  Clock::time_point arrival_;
  bool is_counted_ = false;
  bool is_early_ = false;
  bool has_request_ = false;
  size_t reply_bytes_ = 0;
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

Clock::time_point SolverService::RepliesReadBy() const {
  const std::lock_guard lock(mutex_);
  return std::max(large_replies_read_by_, Clock::now() + TimeToRead(0));
}

void SolverService::AwaitNone(const std::atomic<int>& calls, Clock::time_point end) {
  std::unique_lock lock(mutex_);
  call_ended_.wait_until(lock, end, [&] { return calls == 0; });
}

}  // namespace pegbox::rpc
