// `pegbox health`: whether the server is serving, by gRPC's standard health service.
#include "client/cli/commands/command.h"
#include "client/cli/terminal/output.h"
#include "grpc/health/v1/health.pb.h"

namespace pegbox::client {
namespace {

namespace health = grpc::health::v1;

constexpr char kHealthExamples[] = R"(The exit status is 0 only for SERVING.

Examples:
  pegbox health
  pegbox health --timeout 2s --tls-ca ca.pem --tls-cert client.pem --tls-key client.key)";

int RunHealth(const Context& context) {
  const auto reply = context.connection.Call<health::HealthCheckResponse>(
      "Check", health::HealthCheckRequest(), "grpc.health.v1.Health");
  const bool serving = reply.status() == health::HealthCheckResponse::SERVING;
  const std::string_view status = serving ? "SERVING" : "NOT_SERVING";
  context.json ? PrintLine("{{\n \"status\": \"{}\"\n}}", status) : PrintLine("{}", status);
  return serving ? kExitSuccess : kExitFailure;
}

const CommandRegistration kHealth({80, "health", "Whether the server is serving", kHealthExamples},
                                  RunHealth);

}  // namespace
}  // namespace pegbox::client
