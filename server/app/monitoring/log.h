// The server's log, on standard error. A thread of its own writes it, so logging never waits for
// the reader. When too many lines are waiting, the oldest are dropped, and a later line says how
// many.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pegbox::app {

// Call it once, before any line is logged. `format` is "text" or "json".
void StartLog(const std::string& level, std::string_view format);

// Waits until every line has been written, and gives up soon on a reader that takes none. Call it
// before the process exits. It is safe in a signal handler, and before StartLog().
void FlushLog();

// How many lines were dropped, or could not be written.
uint64_t DroppedLogLines();

// Any user input in a message must have been through Quote().
void LogDebug(std::string_view message);
void LogInfo(std::string_view message);
void LogWarning(std::string_view message);
void LogError(std::string_view message);

bool LogsDebug();

}  // namespace pegbox::app
