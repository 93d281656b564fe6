// The threads that take gRPC's events, and the calls that those events belong to.
#pragma once

#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "server/grpc/connections.h"
#include "server/grpc/upload_limiter.h"

namespace pegbox::rpc {

class IncomingCall;

// A gRPC service whose methods take and give bytes.
//
// gRPC reads the whole request of a unary call before the server hears of it, however many arrive
// at once. On the wire such a call is also a stream of one request and one reply, and a stream is
// read only on demand. So every method is registered as a stream.
class RawService : public grpc::Service {
 public:
  // `path` is such as "/grpc.health.v1.Health/Check". `make` returns a new call for the method.
  void Add(std::string path, std::function<IncomingCall*()> make);

 private:
  friend class EventLoop;
  friend class IncomingCall;

  struct Route {
    std::string path;
    std::function<IncomingCall*()> make;
  };
  std::vector<std::unique_ptr<Route>> routes_;  // gRPC keeps a pointer into each path.
};

// One thread and its queue of events. gRPC deals the connections out among a server's loops, so two
// threads seldom wait for the same connection.
class EventLoop {
 public:
  // `connections` is null if the calls come only from this process. All three must outlive the
  // loop.
  EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, UploadLimiter& uploads,
            const Connections* connections)
      : queue_(std::move(queue)), uploads_(uploads), connections_(connections) {}

  // Starts taking the services' calls, once their gRPC server has started.
  void Start(const std::vector<RawService*>& services);
  // Ends the thread, once the gRPC server has been shut down.
  void Stop();

  grpc::ServerCompletionQueue& queue() { return *queue_; }

 private:
  friend class IncomingCall;

  void HandleEvents();

  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  UploadLimiter& uploads_;
  const Connections* connections_;
  std::atomic<int> live_calls_ = 0;
  std::thread thread_;
};

// One call, from before it arrives. It deletes itself once it has ended and every operation that it
// started has completed. The On...() functions run on the loop's threads, and must not block.
class IncomingCall : private UploadLimiter::Upload {
 protected:
  // The tag of one of gRPC's operations.
  struct Event {
    IncomingCall* call = nullptr;
    void (*handle)(IncomingCall&, bool ok) = nullptr;
  };

  // Returns the tag to give to an operation of gRPC's, and keeps the call alive until that
  // completes. `kHandler`, a member function of the call's class, then runs.
  template <typename Call, void (Call::*kHandler)(bool)>
  void* Expect(Event& event) {
    Hold();
    event = {this, [](IncomingCall& call, bool ok) { (static_cast<Call&>(call).*kHandler)(ok); }};
    return &event;
  }

  // Keeps the call alive for work outside gRPC, until Release().
  void Hold() { holds_.fetch_add(1, std::memory_order_relaxed); }
  void Release();

  // The call has arrived, and its request has not been read.
  virtual void OnArrival() = 0;
  // ReadRequest() is over. The request is missing if the caller has gone or sent too much.
  virtual void OnRequest(bool arrived) = 0;
  // The call is over, or its caller has gone. This may come at any point, even before OnArrival().
  virtual void OnDone() {}

  // Throws an Error if too many requests are waiting to be read.
  void ReadRequest(bool is_batch);
  // As api::Call::MaxRequestBytes() and Request().
  size_t MostRequestBytes() const;
  std::optional<std::string_view> RequestBytes(size_t max_bytes);
  // The size of a request that was so slow that it lost its permit, and otherwise 0.
  size_t unbounded_bytes() const { return unbounded_bytes_; }
  // Frees the request, and lets another be read.
  void DropRequest();

  static grpc::ByteBuffer BufferOf(const std::string& bytes);
  // These end the call. They may be called on any thread.
  void Reply(const std::string& bytes);
  void End(const grpc::Status& status);

  EventLoop& loop() const { return *loop_; }
  std::string Peer() const override { return context_.peer(); }

  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};

 private:
  friend class EventLoop;

  // Makes a call for the service's method of that index, and waits for it to arrive.
  static void Await(EventLoop& loop, RawService& service, int method);

  void HandleArrival(bool ok);
  void BeginUpload() override;
  void AbandonUpload() override;
  void HandleRead(bool ok);
  void HandleDone(bool /*ok*/) { OnDone(); }
  void HandleEnded(bool /*ok*/) {}

  EventLoop* loop_ = nullptr;
  RawService* service_ = nullptr;
  int method_ = 0;
  std::atomic<int> holds_ = 0;
  Event arrival_, read_, ended_, done_;
  grpc::ByteBuffer request_;
  grpc::Slice flat_request_;
  std::string inflated_request_;
  size_t unbounded_bytes_ = 0;
};

}  // namespace pegbox::rpc
