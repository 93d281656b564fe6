#include "client/cli/connection/targets.h"

#include <algorithm>
#include <initializer_list>

#include "client/cli/terminal/output.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

std::vector<std::string> SplitAtCommas(std::string_view list) {
  std::vector<std::string> parts;
  for (text::Scanner scanner(list); const auto part = scanner.Word(",");) parts.emplace_back(*part);
  return parts;
}

bool IsLoopbackAddress(std::string_view address) {
  const std::string_view host =
      address.ends_with(']') ? address : address.substr(0, address.rfind(':'));
  return host == "localhost" || host == "[::1]" ||
         (host.starts_with("127.") && text::HasOnly(host, "0123456789."));
}

// gRPC reports every failure to connect as UNAVAILABLE, so only the words of the system and of the
// TLS library tell them apart.
std::string_view Advice(const ConnectionOptions& options, std::string_view cause) {
  const auto mentions = [&](std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
      return cause.find(phrase) != std::string_view::npos;
    });
  };
  const bool closed =
      mentions({"Socket closed", "Connection reset", "Broken pipe", "Endpoint closed",
                "Failed parsing HTTP/2", "Handshake read failed", "onnection closed"});
  if (closed && !options.UsesTls()) {
    return "It accepted the connection and then closed it, as a server that uses TLS does; add "
           "--tls, or --tls-ca FILE";
  }
  if (mentions({"wrong version number", "WRONG_VERSION_NUMBER", "packet length too long"})) {
    return "It answered in plain text, so it does not use TLS; drop the --tls options and their "
           "variables";
  }
  if (mentions({"certificate verify failed", "CERTIFICATE_VERIFY_FAILED"})) {
    return "Its certificate has expired or is not trusted; name its authority with --tls-ca FILE";
  }
  if (mentions({"is not in peer certificate", "Hostname Verification"})) {
    return "Its certificate is for another name; give that with --tls-server-name NAME";
  }
  if (closed) {
    return "It accepted the connection and then closed it: it may want a certificate that it "
           "trusts, from --tls-cert and --tls-key, or it may not use TLS";
  }
  return "Start pegbox-server, name another with --server, or add --local to answer without one";
}

}  // namespace

std::vector<std::string> SplitTargets(std::string_view list) {
  if (list.find(',') == std::string_view::npos) return {std::string(list)};
  for (const std::string_view scheme : {"ipv4:", "ipv6:", "unix:", "unix-abstract:"}) {
    if (list.starts_with(scheme)) return {std::string(list)};
  }
  std::vector<std::string> targets = SplitAtCommas(list);
  if (targets.empty()) throw InvalidArgument("--server: the list names no server");
  return targets;
}

bool IsLoopback(std::string_view target) {
  for (const std::string_view scheme : {"dns:///", "dns:", "ipv4:", "ipv6:"}) {
    if (target.starts_with(scheme)) target.remove_prefix(scheme.size());
  }
  return std::ranges::all_of(SplitAtCommas(target), IsLoopbackAddress);
}

std::string ExplainUnreachable(const ConnectionOptions& options, const std::string& cause) {
  return fmt::format("cannot reach a server at {} {}. {}.\n  cause: {}", Printable(options.server),
                     options.UsesTls() ? "with TLS" : "in plain text", Advice(options, cause),
                     cause);
}

}  // namespace pegbox::client
