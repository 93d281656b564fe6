// Limits the sockets and the body memory that idle or slow HTTP clients can hold.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

#include "server/base/units.h"

namespace pegbox::http {

// A connection is "waiting" whenever it has no call being solved: it waits for a request, for the
// rest of one, or for the client to read a reply. The limiter makes room by dropping the
// connections that have waited longest, so idle or slow clients cannot lock out a fast one.
// Thread-safe.
class ClientLimiter {
 public:
  // A body up to this size is not counted, since the limit on connections already bounds their
  // total.
  static constexpr size_t kSmallBodyBytes = 8 * kKiB;

  struct Capacity {
    size_t waiting_connections = 1280;
    // The total size of the larger bodies being received or sent.
    size_t body_bytes = 32 * kMiB;
    // A client that has taken this long over a large body may lose its room to another.
    Duration patience = std::chrono::seconds(1);
    // A connection that has waited this long is dropped. It is longer than a proxy's usual minute,
    // so that the proxy closes an idle connection first.
    Duration longest_wait = std::chrono::seconds(75);
  };

  // One connection. It must not outlive the limiter.
  class Client {
   public:
    // `drop` closes the connection soon. It is called on any thread, and must neither block nor
    // call the limiter.
    Client(ClientLimiter& limiter, std::function<void()> drop)
        : limiter_(limiter), drop_(std::move(drop)) {}
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    // Marks the connection as waiting, and restarts its timer.
    void BeginWait();
    void EndWait();

    // Changes the size of the body that is held for this client. Throws an Error of kUnavailable
    // when there is no room for more.
    void Hold(size_t bytes);

   private:
    friend class ClientLimiter;

    ClientLimiter& limiter_;
    const std::function<void()> drop_;
    // The limiter's mutex guards these.
    std::optional<std::list<Client*>::iterator> place_;
    Clock::time_point waiting_since_;
    size_t bytes_ = 0;
  };

  explicit ClientLimiter(const Capacity& limits) : capacity_(limits) {}

  // Drops the connections that have waited for `longest_wait`. Call it about once a second.
  void DropExpired();

 private:
  // These need the mutex.
  void Unlist(Client& client);
  void SetBytes(Client& client, size_t bytes);
  void Drop(Client& client);

  const Capacity capacity_;
  std::mutex mutex_;
  std::list<Client*> waiting_;  // The longest wait first.
  size_t bytes_ = 0;
};

}  // namespace pegbox::http
