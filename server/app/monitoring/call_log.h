// Decides which finished calls are logged.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "server/api/observer.h"

namespace pegbox::app {

// At the level debug, logs every call. At info, logs slow and failed calls, rate-limited by a token
// bucket. An INTERNAL status is always logged, as an error. Thread-safe.
class CallLog {
 public:
  static constexpr int kMostLinesInBurst = 20;
  static constexpr std::chrono::milliseconds kTokenInterval{500};

  explicit CallLog(Duration slow) : slow_(slow) {}

  void Add(const api::FinishedCall& call);

 private:
  // Takes a token and returns how many lines were suppressed since the last one, or returns nothing
  // if the bucket is empty.
  std::optional<uint64_t> TryAcquireToken();

  const Duration slow_;
  std::mutex mutex_;
  // When the bucket will be full again. Each line moves this time on by kTokenInterval.
  Clock::time_point bucket_full_at_;
  uint64_t left_out_ = 0;
};

}  // namespace pegbox::app
