#include "server/grpc/health_service.h"

#include <optional>
#include <utility>

#include "grpc/health/v1/health.pb.h"
#include "server/api/methods.h"
#include "server/base/error.h"

namespace pegbox::rpc {
namespace {

using Response = grpc::health::v1::HealthCheckResponse;

std::string ReplyOf(Response::ServingStatus status) {
  Response response;
  response.set_status(status);
  return response.SerializeAsString();
}

// Check answers once. Watch answers now and at each change, until its caller leaves.
class HealthCall final : public IncomingCall {
 public:
  HealthCall(std::stop_token stopped, bool is_watch)
      : stopped_(std::move(stopped)), is_watch_(is_watch) {}

 private:
  void OnArrival() override {
    try {
      ReadRequest(/*is_batch=*/false);
    } catch (const Error& error) {
      End({grpc::UNAVAILABLE, error.what()});
    }
  }

  void OnRequest(bool arrived) override {
    const std::optional<std::string> service = arrived ? ServiceAskedAbout() : std::nullopt;
    DropRequest();
    if (!service) return End({grpc::INVALID_ARGUMENT, "could not parse request"});

    Response::ServingStatus status = Response::SERVICE_UNKNOWN;
    if (service->empty() || *service == api::kServiceName) {
      status = stopped_.stop_requested() ? Response::NOT_SERVING : Response::SERVING;
    }
    if (is_watch_) {
      may_change_ = status == Response::SERVING;
      stream_.Write(BufferOf(ReplyOf(status)),
                    Expect<HealthCall, &HealthCall::OnFirstWritten>(first_written_));
    } else if (status == Response::SERVICE_UNKNOWN) {
      End({grpc::NOT_FOUND, "service name unknown"});
    } else {
      Reply(ReplyOf(status));
    }
  }

  std::optional<std::string> ServiceAskedAbout() try {
    const std::optional<std::string_view> bytes = RequestBytes(8 * kKiB);
    grpc::health::v1::HealthCheckRequest request;
    if (!bytes || !request.ParseFromString(std::string(*bytes))) return std::nullopt;
    return request.service();
  } catch (const Error&) {
    return std::nullopt;
  }

  void OnFirstWritten(bool ok) {
    const std::lock_guard lock(mutex_);
    if (!ok || !may_change_ || is_done_) return;
    on_stop_.emplace(stopped_, [this] {
      stream_.Write(BufferOf(ReplyOf(Response::NOT_SERVING)),
                    Expect<HealthCall, &HealthCall::OnLastWritten>(last_written_));
    });
  }

  void OnLastWritten(bool /*ok*/) {}

  // This waits for the callback if it is running, so the callback never meets a deleted call.
  void OnDone() override {
    const std::lock_guard lock(mutex_);
    is_done_ = true;
    on_stop_.reset();
  }

  const std::stop_token stopped_;
  const bool is_watch_;
  bool may_change_ = false;
  Event first_written_, last_written_;
  std::mutex mutex_;
  bool is_done_ = false;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

}  // namespace

HealthService::HealthService() {
  Add("/grpc.health.v1.Health/Check",
      [this] { return new HealthCall(stopped_.get_token(), false); });
  Add("/grpc.health.v1.Health/Watch",
      [this] { return new HealthCall(stopped_.get_token(), true); });
}

}  // namespace pegbox::rpc
