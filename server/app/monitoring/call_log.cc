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
    if (const std::optional<uint64_t> left_out = TryAcquireToken()) {
      if (*left_out > 0)
        LogInfo(fmt::format("{} more slow or failed calls were not logged", *left_out));
      return LogInfo(line());
    }
  }
  if (LogsDebug()) LogDebug(line());
}

std::optional<uint64_t> CallLog::TryAcquireToken() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (bucket_full_at_ > now + (kMostLinesInBurst - 1) * kTokenInterval) {
    left_out_ += LogsDebug() ? 0 : 1;
    return std::nullopt;
  }
  bucket_full_at_ = std::max(bucket_full_at_, now) + kTokenInterval;
  return std::exchange(left_out_, 0);
}

}  // namespace pegbox::app
