// SolverService on gRPC: hands each call to the dispatcher, and sends its reply.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>

#include "server/api/dispatcher.h"
#include "server/grpc/event_loop.h"

namespace pegbox::rpc {

// Thread-safe.
class SolverService final : public RawService {
 public:
  // Says whether gRPC may close the connection to this peer as soon as its last call ends.
  using MayCloseSoon = std::function<bool(const std::string& peer)>;

  // The dispatcher must outlive the service.
  SolverService(api::Dispatcher& dispatcher, MayCloseSoon may_close_soon);

  // The steps of a stop, in their order. Server::Drain() gives the reasons.

  // Calls that arrive from now on are answered, but AwaitEarlyCalls() does not wait for them.
  void BeginStop() { stage_ = Stage::kStopping; }
  void AwaitEarlyCalls(Clock::time_point end) { AwaitNone(early_calls_, end); }
  // Calls that arrive from now on get no answer at all.
  void IgnoreNewCalls() { stage_ = Stage::kIgnoring; }
  void AwaitAllCalls(Clock::time_point end) { AwaitNone(calls_, end); }
  // By when the clients should have read every reply that has been sent.
  Clock::time_point RepliesReadBy() const;

 private:
  class Call;
  enum class Stage { kServing, kStopping, kIgnoring };

  void AwaitNone(const std::atomic<int>& calls, Clock::time_point end);

  api::Dispatcher& dispatcher_;
  const MayCloseSoon may_close_soon_;
  std::atomic<Stage> stage_ = Stage::kServing;
  std::atomic<int> calls_ = 0;
  std::atomic<int> early_calls_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable call_ended_;  // Notified only during a stop.
  Clock::time_point large_replies_read_by_;
};

}  // namespace pegbox::rpc
