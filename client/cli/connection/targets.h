// Parses the value of --server, and explains failures to connect.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/cli/connection/connection_options.h"

namespace pegbox::client {

// The gRPC targets in a list such as "a:1, [::1]:2". A target whose scheme gives commas a meaning
// of its own, such as "ipv4:10.0.0.1:1,10.0.0.2:1", stays whole. Throws an Error of
// kInvalidArgument for a list of nothing but commas.
std::vector<std::string> SplitTargets(std::string_view list);

// Whether a target such as "localhost:50051" or "dns:///127.0.0.1:50051" is on this machine.
bool IsLoopback(std::string_view target);

// The message for a call that found no server. `cause` is gRPC's own.
std::string ExplainUnreachable(const ConnectionOptions& options, const std::string& cause);

}  // namespace pegbox::client
