#include "server/app/monitoring/call_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/app/monitoring/log.h"

namespace pegbox::app {

void CallLog::Add(const api::FinishedCall& call) {
  const auto line = [&] {
    return fmt::format("{} {} in {}{}{}", call.method.name(),
                       absl::StatusCodeToString(call.status.code), FormatDuration(call.Elapsed()),
                       call.status.message.empty() ? "" : ": ", call.status.message);
  };
  if (call.status.code == api::StatusCode::kInternal) return LogError(line());
  // A page cancels each call that the next one overtakes, which is no failure.
  const bool has_failed =
      call.status.code != api::StatusCode::kOk && call.status.code != api::StatusCode::kCancelled;
  if (has_failed || call.Elapsed() >= slow_) {
    if (const std::optional<uint64_t> left_out = TakeTurn()) {
      if (*left_out > 0)
        LogInfo(fmt::format("{} more slow or failed calls were not logged", *left_out));
      return LogInfo(line());
    }
  }
  if (LogsDebug()) LogDebug(line());
}

std::optional<uint64_t> CallLog::TakeTurn() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (paid_up_ > now + (kMostLinesInBurst - 1) * kTimeForOneLine) {
    left_out_ += LogsDebug() ? 0 : 1;
    return std::nullopt;
  }
  paid_up_ = std::max(paid_up_, now) + kTimeForOneLine;
  return std::exchange(left_out_, 0);
}

}  // namespace pegbox::app
