// The server's log, on standard error.
#pragma once

#include <string>
#include <string_view>

#include "server/api/observer.h"

namespace pegbox::app {

// `format` is "text" or "json". gRPC's and Protobuf's own lines go to the same log.
void StartLog(const std::string& level, std::string_view format);

// Users' text in a message has been through Quote().
void LogInfo(std::string_view message);
void LogError(std::string_view message);

// At the level debug, unless the call met a fault in the server.
void LogCall(const api::FinishedCall& call);

}  // namespace pegbox::app
