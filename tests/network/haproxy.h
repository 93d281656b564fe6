// HAProxy with docker/replicas/haproxy.cfg, in front of servers on loopback.
#pragma once

#include <string>
#include <vector>

#include "tests/support/process.h"

namespace pegbox::testing {

class Haproxy {
 public:
  // Returns once it accepts connections.
  explicit Haproxy(const std::vector<std::string>& servers);

  const std::string& address() const { return address_; }

 private:
  TempDirectory directory_;
  std::string address_;
  Process process_;
};

}  // namespace pegbox::testing
