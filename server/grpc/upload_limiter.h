// Limits how many requests are being received, and so how many large ones are in memory at once.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/base/units.h"

namespace pegbox::rpc {

// A request's size is unknown until all of it has arrived, so every request needs a permit before
// it is read. HTTP/2's flow control keeps a waiting request in its sender's memory.
//
// Batch calls from all connections share kBatchPermits, and queue for them. Other calls share
// kSinglePermits, and when those are taken, queue for one extra permit that belongs to their own
// connection. So one client's uploads never delay another's small calls. Thread-safe.
class UploadLimiter {
  struct Group;

 public:
  static constexpr size_t kBatchPermits = 8;
  static constexpr size_t kSinglePermits = 2;
  // Limits on the waiting requests, in one group and in total. Each holds up to 64 KiB, which
  // HTTP/2 lets a client send unasked.
  static constexpr size_t kMaxWaitingPerGroup = 512;
  static constexpr size_t kMaxWaiting = 768;

  // One request. It must live until End() has been called on it.
  class Upload {
   public:
    virtual ~Upload() = default;
    // Names the connection.
    virtual std::string Peer() const = 0;
    // Called once, on any thread, when the upload has its permit. It must not block.
    virtual void BeginUpload() = 0;
    // Makes a slow upload fail. It must neither block nor call the limiter.
    virtual void AbandonUpload() = 0;

   private:
    friend class UploadLimiter;
    Group* group_ = nullptr;  // From when it begins until it ends, or arrives late.
    Clock::time_point begun_;
    bool arrived_ = false;
  };

  // An upload that takes longer than `patience` passes its permit to a waiting one, and continues
  // without a permit. A group may have as many such slow uploads as it has permits. When it needs
  // room for another, the oldest is abandoned once it has taken 60 times `patience` for a batch, or
  // twice `patience` for any other call, since only a batch may legally be large.
  explicit UploadLimiter(Duration patience = std::chrono::seconds(1)) : patience_(patience) {}

  // Calls the upload's BeginUpload() now, or later when a permit is free. Throws an Error of
  // kUnavailable when too many uploads are waiting already.
  void Start(Upload& upload, bool is_batch);
  // Marks the request as fully received, so that it keeps its permit until End(). Returns false if
  // the upload had already lost its permit.
  bool Arrived(Upload& upload);
  // Releases the upload's permit, if it has one. The upload must not be waiting for a permit.
  // Calling End() twice is harmless.
  void End(Upload& upload);

 private:
  // A set of permits, with the uploads that hold them, have lost them, or wait for them.
  struct Group {
    size_t permits;
    int patiences_to_abandon;
    std::string peer = {};
    std::vector<Upload*> active = {};
    std::vector<Upload*> slow = {};  // The oldest first.
    std::deque<Upload*> waiting = {};
  };

  // These need the mutex.
  static void Activate(Upload& upload, Group& group);
  Upload* Leave(Upload& upload);
  Upload* PassOnPermit(Group& group);
  Upload* ReassignOverduePermit(Group& group);

  void ExpirePermits(const std::stop_token& stop);

  const Duration patience_;
  std::mutex mutex_;
  Group batches_{kBatchPermits, 60};
  Group singles_{kSinglePermits, 0};  // Nothing waits here.
  std::map<std::string, Group> by_peer_;
  size_t waiting_ = 0;
  std::condition_variable_any has_waiting_;
  std::jthread expirer_;  // Started when an upload first has to wait.
};

}  // namespace pegbox::rpc
