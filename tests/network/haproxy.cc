#include "tests/network/haproxy.h"

#include <fmt/core.h>

#include <fstream>

#include "tests/support/eventually.h"

namespace pegbox::testing {
namespace {

// The shipped file's part for gRPC, with other addresses.
std::string ConfigFor(const std::string& address, const std::vector<std::string>& servers) {
  std::ifstream shipped(PEGBOX_HAPROXY_CONFIG);
  std::string config;
  for (std::string line; std::getline(shipped, line) && line != "frontend http";) {
    if (line.starts_with("    bind ")) line = fmt::format("    bind {} proto h2", address);
    if (line.starts_with("    parse-resolv-conf")) line = "    nameserver unused " + address;
    if (line.starts_with("    server-template ")) continue;
    config += line + "\n";
  }
  for (size_t i = 0; i < servers.size(); ++i) {
    config += fmt::format("    server replica{} {}\n", i, servers[i]);
  }
  return config;
}

// HAProxy cannot choose a free port, so this takes the one that a server has just left.
std::string FreeAddress() { return ServerProcess().address(); }

}  // namespace

Haproxy::Haproxy(const std::vector<std::string>& servers)
    : address_(FreeAddress()),
      process_({{"/usr/sbin/haproxy", "-db", "-f",
                 directory_.Write("haproxy.cfg", ConfigFor(address_, servers))}}) {
  Eventually([&] {
    return RunProgram({{"bash", "-c", R"(exec 3<>"/dev/tcp/${0/:/\/}")", address_}}).status == 0;
  });
}

}  // namespace pegbox::testing
