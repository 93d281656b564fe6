#include "server/grpc/server.h"

#include <absl/synchronization/mutex.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <malloc.h>

#include <algorithm>
#include <climits>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/grpc/service.h"
#include "server/grpc/tuning.h"

namespace pegbox::rpc {
namespace {

// For the last replies to leave. An idle client or a health watcher would wait for ever.
constexpr std::chrono::milliseconds kFarewellTime(500);

std::shared_ptr<grpc::ServerCredentials> Credentials(const std::optional<Tls>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options(
      tls->authority.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                             : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  options.pem_key_cert_pairs.push_back({tls->key, tls->certificate});
  options.pem_root_certs = tls->authority;
  return grpc::SslServerCredentials(options);
}

// INT_MAX, which gRPC takes for "no limit", if it is more.
int Milliseconds(Duration duration) {
  return static_cast<int>(std::min<int64_t>(duration / std::chrono::milliseconds(1), INT_MAX));
}

}  // namespace

void TuneGrpc(grpc::ServerBuilder& builder) {
  // Debian's Abseil is built with this check on, and gRPC takes many locks for each call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  builder.SetMaxReceiveMessageSize(api::kMaxMessageBytes);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // The probe would widen every stream's window, and so let in batches that wait for their turn.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // Only a flood of oversized requests gets this far. gRPC then cancels calls to free their
  // buffers.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(64 * kMiB));
}

void TuneAllocator() {
  // Freed memory stays resident in whichever arena it came from, and glibc would make eight a core.
  mallopt(M_ARENA_MAX, 4);
}

Server::Server(engine::Engine& engine, const ServerOptions& options)
    : engine_(engine), service_(MakeService(engine, options.observer)) {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::ServerBuilder builder;
  TuneGrpc(builder);
  builder.RegisterService(service_.get());
  if (!options.listen.empty()) {
    // Otherwise a second server would silently share the port.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               Milliseconds(options.max_connection_age));
    builder.AddListeningPort(options.listen, Credentials(options.tls), &port_);
  }
  server_ = builder.BuildAndStart();
  if (!server_) throw Error(ErrorCode::kUnavailable, "cannot listen on " + Quote(options.listen));
  server_->GetHealthCheckService()->SetServingStatus("pegbox.v1.SolverService", true);
}

Server::~Server() { Shutdown({}); }

std::shared_ptr<grpc::Channel> Server::Connect() const { return server_->InProcessChannel({}); }

void Server::Close() {
  engine_.Close();
  server_->GetHealthCheckService()->Shutdown();
}

void Server::Shutdown(Duration grace) {
  Close();
  engine_.Drain(Clock::now() + grace);
  server_->Shutdown(std::chrono::system_clock::now() + kFarewellTime);
}

}  // namespace pegbox::rpc
