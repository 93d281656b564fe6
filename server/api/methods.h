// The calls of SolverService, from a request's bytes to its reply's. Nothing here knows gRPC.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "server/engine/engine.h"

namespace pegbox::api {

// Work whose answer is a serialized reply.
using ReplyTask = engine::Task<std::string>;

// The serialized reply, where the answer was at hand, or else the work.
using Prepared = std::variant<std::string, ReplyTask>;

struct Method {
  // Such as "/pegbox.v1.SolverService/ScoreBoard".
  const char* path;
  // Parses and checks a request, and sorts its work. Throws an Error if the request is refused.
  Prepared (*prepare)(engine::Engine& engine, std::string_view request);
  // A legal request may be large.
  bool is_batch = false;

  // Such as "ScoreBoard".
  std::string_view name() const {
    const std::string_view whole = path;
    return whole.substr(whole.rfind('/') + 1);
  }
};

std::span<const Method> Methods();

}  // namespace pegbox::api
