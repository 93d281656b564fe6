// How logs and metrics hear of calls, without the service linking their libraries.
#pragma once

#include <functional>
#include <string_view>

#include "rpc/methods.h"

namespace pegbox::rpc {

struct FinishedCall {
  // One of Methods().
  const Method& method;
  // gRPC's status code, and its message, which is printable ASCII.
  int code;
  std::string_view message;
  engine::Duration elapsed;
};

// Called on any thread, just before the call's reply is sent.
using Observer = std::function<void(const FinishedCall&)>;

inline constexpr int kStatusCodeCount = 17;

// Such as "INVALID_ARGUMENT".
std::string_view StatusName(int code);

}  // namespace pegbox::rpc
