// How logs and metrics hear of calls, without the service linking their libraries.
#pragma once

#include <functional>

#include "rpc/methods.h"
#include "rpc/status.h"

namespace pegbox::rpc {

struct FinishedCall {
  // One of Methods().
  const Method& method;
  const Status& status;
  engine::Clock::time_point arrival;

  engine::Duration Elapsed() const { return engine::Clock::now() - arrival; }
};

// Called on any thread, just before the call's reply is sent.
using Observer = std::function<void(const FinishedCall&)>;

}  // namespace pegbox::rpc
