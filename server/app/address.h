// An address to listen on.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::app {

struct Address {
  // An IPv6 address keeps its brackets.
  std::string host;
  int port;

  // Reads HOST:PORT. Throws an Error of kInvalidArgument that shows the form expected.
  static Address Parse(std::string_view text);
  std::string Format() const { return host + ":" + std::to_string(port); }
  bool IsWildcard() const { return host == "0.0.0.0" || host == "[::]"; }
};

// Binds the address for a moment. Throws an Error with the system's reason when that fails, which
// neither gRPC nor the metrics server would give.
void CheckCanListen(const Address& address);

// Throws an Error if one program could plainly not listen on both.
void CheckApart(const Address& one, const Address& other);

}  // namespace pegbox::app
