// A callback that reports finished calls to the log and the metrics, so that this layer need not
// link their libraries.
#pragma once

#include <functional>

#include "server/api/methods.h"
#include "server/api/status.h"

namespace pegbox::api {

struct FinishedCall {
  // One of Methods().
  const Method& method;
  const Status& status;
  Clock::time_point arrival;

  Duration Elapsed() const { return Clock::now() - arrival; }
};

// Called on any thread, just before the call's reply is sent.
using Observer = std::function<void(const FinishedCall&)>;

}  // namespace pegbox::api
