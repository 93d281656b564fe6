// SolverService on gRPC: hands each call to the dispatcher, and sends its reply.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>

#include "server/api/dispatcher.h"
#include "server/grpc/event_loop.h"

namespace pegbox::rpc {

// How long to keep a socket open after sending a reply of this size. A client acknowledges what it
// reads, and if the server has closed the socket by then, the server's kernel resets the connection
// and the client loses the rest of the reply. The client does not retry, since the reply's headers
// have arrived.
Duration TimeToRead(size_t reply_bytes);

// Thread-safe.
class SolverService {
 public:
  // Says whether gRPC may close the connection to this peer as soon as its last call ends. Null if
  // it never does.
  using MayCloseSoon = std::function<bool(const std::string& peer)>;

  // The dispatcher must outlive the service.
  SolverService(api::Dispatcher& dispatcher, MayCloseSoon may_close_soon);

  // Returns false, and does nothing, if the service has no such method.
  bool Handle(const std::shared_ptr<GenericCall>& call);

  // The steps of a graceful shutdown, in order. Server::Drain() gives the reasons. An "early" call
  // is one that arrived before BeginStop().

  // Calls that arrive from now on are answered, but AwaitEarlyCalls() does not wait for them.
  void BeginStop() { stage_ = Stage::kStopping; }
  void AwaitEarlyCalls(Clock::time_point end) { AwaitNone(early_calls_, end); }
  // From now on a call whose reply is large gets no answer.
  void WithholdLargeReplies() { stage_ = Stage::kFinishing; }
  // Waits until the large replies have left, or `end`, and then until they should have been read.
  void AwaitLargeReplies(Clock::time_point end);
  // Calls that arrive from now on get no answer at all.
  void IgnoreNewCalls() { stage_ = Stage::kIgnoring; }
  void AwaitAllCalls(Clock::time_point end) { AwaitNone(calls_, end); }

 private:
  class Call;
  enum class Stage { kServing, kStopping, kFinishing, kIgnoring };

  // Decrements a count of calls, and wakes a shutdown that is waiting for it to reach zero.
  void CountDown(std::atomic<int>& calls);
  void AwaitNone(const std::atomic<int>& calls, Clock::time_point end);

  api::Dispatcher& dispatcher_;
  const MayCloseSoon may_close_soon_;
  std::unordered_map<std::string, const api::Method*> methods_;  // By path.
  std::atomic<Stage> stage_ = Stage::kServing;
  std::atomic<int> calls_ = 0;
  std::atomic<int> early_calls_ = 0;
  std::atomic<int> large_replies_ = 0;
  std::mutex mutex_;
  std::condition_variable call_ended_;  // Notified only during a stop.
  Clock::time_point large_replies_read_by_;
};

}  // namespace pegbox::rpc
