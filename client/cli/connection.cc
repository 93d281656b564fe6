#include "client/cli/connection.h"

#include <grpc/support/log.h>
#include <grpcpp/grpcpp.h>

#include <cstdlib>
#include <tuple>

#include "client/cli/files.h"
#include "client/cli/output.h"
#include "grpc/health/v1/health.grpc.pb.h"
#include "pegbox/v1/solver_service.grpc.pb.h"
#include "server/grpc/local.h"

namespace pegbox::client {
namespace {

using Stub = v1::SolverService::Stub;
using HealthStub = grpc::health::v1::Health::Stub;

// Five attempts over about a second and a half, spread over every address that the name has.
constexpr char kServiceConfig[] = R"({
  "loadBalancingConfig": [{"round_robin": {}}],
  "methodConfig": [{
    "name": [{"service": "pegbox.v1.SolverService"}],
    "retryPolicy": {
      "maxAttempts": 5,
      "initialBackoff": "0.1s",
      "maxBackoff": "2s",
      "backoffMultiplier": 2,
      "retryableStatusCodes": ["UNAVAILABLE"]
    }
  }]
})";

std::string ReadPem(const std::optional<std::string>& path) {
  if (!path) return "";
  return NamingTheFile(*path, [&] {
    std::string pem = ReadText(*path);
    // gRPC would take an empty authority to mean the system's.
    if (pem.find("-----BEGIN ") == std::string::npos) throw InvalidArgument("it is not a PEM file");
    return pem;
  });
}

// Whether a target such as "localhost:50051" or "dns:///127.0.0.1:50051" is on this machine.
bool IsLoopback(std::string_view target) {
  for (const std::string_view scheme : {"dns:///", "dns:", "ipv4:", "ipv6:"}) {
    if (target.starts_with(scheme)) target.remove_prefix(scheme.size());
  }
  const std::string_view host = target.substr(0, target.rfind(':'));
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

bool UsesTls(const ConnectionOptions& options) {
  return options.tls || options.tls_ca || options.tls_cert || options.tls_key ||
         options.tls_server_name;
}

std::shared_ptr<grpc::ChannelCredentials> Credentials(const ConnectionOptions& options) {
  if (!UsesTls(options)) return grpc::InsecureChannelCredentials();
  if (options.tls_cert.has_value() != options.tls_key.has_value()) {
    throw InvalidArgument("--tls-cert and --tls-key go together");
  }
  return grpc::SslCredentials({.pem_root_certs = ReadPem(options.tls_ca),
                               .pem_private_key = ReadPem(options.tls_key),
                               .pem_cert_chain = ReadPem(options.tls_cert)});
}

std::shared_ptr<grpc::Channel> Dial(const ConnectionOptions& options) {
  // gRPC would log each failed attempt, and the call's status gives the cause anyway.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args*) {});
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(kServiceConfig);
  // A request larger than this buffer, 256 KiB by default, is never retried.
  arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 8 << 20);
  // Reconnect as often as a call is retried. The "minimum" is really how long a connection may
  // take to open, which is otherwise 20 s.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 4000);
  if (IsLoopback(options.server)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  if (options.tls_server_name) arguments.SetSslTargetNameOverride(*options.tls_server_name);
  return grpc::CreateCustomChannel(options.server, Credentials(options), arguments);
}

}  // namespace

class Connection::Channel {
 public:
  explicit Channel(const ConnectionOptions& options)
      : options_(options),
        local_(options.local ? std::make_unique<rpc::LocalServer>() : nullptr),
        channel_(local_ ? local_->Connect() : Dial(options)),
        stubs_(channel_, channel_) {}

  template <typename AnyStub, typename Request, typename Response>
  Response Call(grpc::Status (AnyStub::*method)(grpc::ClientContext*, const Request&, Response*),
                const Request& request) {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() +
                         std::chrono::duration_cast<std::chrono::microseconds>(options_.timeout));
    Response response;
    Check((std::get<AnyStub>(stubs_).*method)(&context, request, &response));
    return response;
  }

 private:
  void Check(const grpc::Status& status) const {
    if (status.ok()) return;
    const std::string message = Printable(status.error_message());
    switch (status.error_code()) {
      case grpc::StatusCode::INVALID_ARGUMENT:
        throw Error(ErrorCode::kInvalidArgument, message);
      case grpc::StatusCode::NOT_FOUND:
        // Only a weight set can be missing.
        throw Error(ErrorCode::kNotFound,
                    local_ ? "--weight-set names weights that a server loaded; with --local, "
                             "give them with --weights FILE"
                           : message);
      case grpc::StatusCode::RESOURCE_EXHAUSTED:
        throw Error(ErrorCode::kResourceExhausted, message);
      case grpc::StatusCode::DEADLINE_EXCEEDED:
        if (!IsConnected()) throw Unreachable(message);
        // The server names its own limit when that came first, and then --timeout cannot help.
        if (message.find("--max-solve-time") != std::string::npos) {
          throw Error(ErrorCode::kDeadlineExceeded, message);
        }
        throw Error(ErrorCode::kDeadlineExceeded,
                    fmt::format("no exact answer in time, with --timeout {:g}s: {}",
                                options_.timeout.count(), message));
      default:
        if (!IsConnected()) throw Unreachable(message);
        throw Error(ErrorCode::kUnavailable,
                    fmt::format("the server{} did not answer: {}",
                                local_ ? "" : " at " + Printable(options_.server), message));
    }
  }

  bool IsConnected() const { return local_ || channel_->GetState(false) == GRPC_CHANNEL_READY; }

  Error Unreachable(const std::string& message) const {
    return {ErrorCode::kUnavailable,
            fmt::format("cannot reach a server at {} {}. Start pegbox-server, name another with "
                        "--server, or add --local to answer without one.\n  cause: {}",
                        Printable(options_.server),
                        UsesTls(options_) ? "with TLS" : "in plain text", message)};
  }

  const ConnectionOptions& options_;
  std::unique_ptr<rpc::LocalServer> local_;
  std::shared_ptr<grpc::Channel> channel_;
  std::tuple<Stub, HealthStub> stubs_;
};

Connection::Connection(ConnectionOptions options) : options_(std::move(options)) {}

Connection::~Connection() = default;

Connection::Channel& Connection::channel() {
  if (!channel_) channel_ = std::make_unique<Channel>(options_);
  return *channel_;
}

v1::ScoreBoardResponse Connection::Call(const v1::ScoreBoardRequest& request) {
  return channel().Call(&Stub::ScoreBoard, request);
}

v1::BatchScoreBoardsResponse Connection::Call(const v1::BatchScoreBoardsRequest& request) {
  return channel().Call(&Stub::BatchScoreBoards, request);
}

v1::PredictWinnerResponse Connection::Call(const v1::PredictWinnerRequest& request) {
  return channel().Call(&Stub::PredictWinner, request);
}

v1::EvaluatePositionsResponse Connection::Call(const v1::EvaluatePositionsRequest& request) {
  return channel().Call(&Stub::EvaluatePositions, request);
}

v1::ReviewGameResponse Connection::Call(const v1::ReviewGameRequest& request) {
  return channel().Call(&Stub::ReviewGame, request);
}

v1::ChooseMoveResponse Connection::Call(const v1::ChooseMoveRequest& request) {
  return channel().Call(&Stub::ChooseMove, request);
}

v1::GetServerInfoResponse Connection::ServerInfo() {
  return channel().Call(&Stub::GetServerInfo, v1::GetServerInfoRequest());
}

bool Connection::IsServing() {
  const auto reply = channel().Call(&HealthStub::Check, grpc::health::v1::HealthCheckRequest());
  return reply.status() == grpc::health::v1::HealthCheckResponse::SERVING;
}

}  // namespace pegbox::client
