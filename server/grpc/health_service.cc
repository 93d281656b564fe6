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

std::optional<std::string> ServiceAskedAbout(GenericCall& call) try {
  const std::optional<std::string_view> bytes = call.Request(8 * kKiB);
  grpc::health::v1::HealthCheckRequest request;
  if (!bytes || !request.ParseFromString(std::string(*bytes))) return std::nullopt;
  return request.service();
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

// Check answers once. Watch answers now and at each change, until its caller leaves.
bool HealthService::Handle(const std::shared_ptr<GenericCall>& call) {
  const bool is_watch = call->path() == "/grpc.health.v1.Health/Watch";
  if (!is_watch && call->path() != "/grpc.health.v1.Health/Check") return false;
  try {
    call->ReadRequest(/*is_batch=*/false, [this, call, is_watch](bool arrived) {
      const std::optional<std::string> service = arrived ? ServiceAskedAbout(*call) : std::nullopt;
      call->DropRequest();
      if (!service) return call->End({grpc::INVALID_ARGUMENT, "could not parse request"});
      Answer(*call, *service, is_watch);
    });
  } catch (const Error& error) {
    call->End({grpc::UNAVAILABLE, error.what()});
  }
  return true;
}

void HealthService::Answer(GenericCall& call, const std::string& service, bool is_watch) {
  const bool is_known = service.empty() || service == api::kServiceName;
  Response::ServingStatus status = is_serving_ ? Response::SERVING : Response::NOT_SERVING;
  if (!is_known) status = Response::SERVICE_UNKNOWN;
  if (!is_watch)
    return is_known ? call.Reply(ReplyOf(status))
                    : call.End({grpc::NOT_FOUND, "service name unknown"});
  call.Write(ReplyOf(status), [this, &call, status](bool ok) {
    if (ok && status == Response::SERVING) AddWatcher(call);
  });
}

void HealthService::AddWatcher(GenericCall& call) {
  const std::lock_guard lock(mutex_);
  if (!is_serving_) return call.Write(ReplyOf(Response::NOT_SERVING), nullptr);
  if (watchers_.size() == watchers_.capacity())
    std::erase_if(watchers_, std::mem_fn(&std::weak_ptr<GenericCall>::expired));
  watchers_.push_back(call.weak_from_this());
}

void HealthService::StopServing() {
  const std::lock_guard lock(mutex_);
  is_serving_ = false;
  for (const std::weak_ptr<GenericCall>& watcher : std::exchange(watchers_, {})) {
    if (const auto call = watcher.lock()) call->Write(ReplyOf(Response::NOT_SERVING), nullptr);
  }
}

}  // namespace pegbox::rpc
