// Decides which calls the log hears of.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "server/api/observer.h"

namespace pegbox::app {

// At the level debug, every call. At info, those that were slow or failed, up to a rate. A fault in
// the server is an error, and is always logged. Thread-safe.
class CallLog {
 public:
  static constexpr int kMostLinesInBurst = 20;
  static constexpr std::chrono::milliseconds kTimeForOneLine{500};

  explicit CallLog(Duration slow) : slow_(slow) {}

  void Add(const api::FinishedCall& call);

 private:
  // If a line may be written now, how many were left out since the last.
  std::optional<uint64_t> TakeTurn();

  const Duration slow_;
  std::mutex mutex_;
  // When the lines so far will have been paid for, at kTimeForOneLine each.
  Clock::time_point paid_up_;
  uint64_t left_out_ = 0;
};

}  // namespace pegbox::app
