// The calls of gRPC's generic service, and the threads that take their events.
//
// That service gives every call as a stream of bytes, which is read only on demand. A generated
// unary handler would have gRPC read the whole request first, however many arrived at once.
#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/generic/async_generic_service.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>

#include "server/grpc/connections.h"
#include "server/grpc/upload_limiter.h"

namespace pegbox::rpc {

class EventLoop;

// One call on gRPC's AsyncGenericService. It lives while any of its operations is pending, or
// anyone holds a pointer to it. Its functions may be called on any thread.
class GenericCall final : public std::enable_shared_from_this<GenericCall>,
                          private UploadLimiter::Upload {
 public:
  // Runs on the loop's thread when an operation has ended, and must not block. `ok` is false if the
  // operation failed, as when the caller has gone.
  using Then = std::function<void(bool ok)>;

  explicit GenericCall(EventLoop& loop);
  ~GenericCall() override;

  // Such as "/grpc.health.v1.Health/Check".
  const std::string& path() const { return context_.method(); }
  std::string Peer() const override { return context_.peer(); }
  std::chrono::system_clock::time_point deadline() const { return context_.deadline(); }
  // A token on which a stop is requested when the call ends or the client goes away.
  std::stop_token ended() const { return ended_.get_token(); }

  // Reads the request once the UploadLimiter allows. Throws an Error if too many are waiting.
  void ReadRequest(bool is_batch, Then then);
  // As api::Call::MaxRequestBytes() and Request().
  size_t MaxRequestBytes() const;
  std::optional<std::string_view> Request(size_t max_bytes);
  // The request's size if it arrived so slowly that it lost its UploadLimiter permit, and otherwise
  // 0. The limiter no longer bounds that memory, so it must be charged elsewhere.
  size_t unbounded_bytes() const { return unbounded_bytes_; }
  // Frees the request, and lets another be read.
  void DropRequest();

  // Sends one message of a stream. The next write must wait until `then` has run.
  void Write(const std::string& bytes, Then then);
  // Runs `then` after `time`, without blocking.
  void Wait(Duration time, Then then);
  // These two end the call.
  void Reply(const std::string& bytes, Then then = nullptr);
  void End(const grpc::Status& status, Then then = nullptr);

 private:
  friend class EventLoop;

  // The tag of one of gRPC's operations, which the loop deletes once it has run.
  struct Operation {
    std::shared_ptr<GenericCall> call;
    Then then;
  };
  Operation* Tag(Then then) { return new Operation{shared_from_this(), std::move(then)}; }

  void BeginUpload() override;
  void AbandonUpload() override;

  EventLoop& loop_;
  grpc::GenericServerContext context_;
  grpc::GenericServerAsyncReaderWriter stream_{&context_};
  std::stop_source ended_;
  Operation* read_ = nullptr;
  grpc::ByteBuffer received_;
  grpc::Slice request_;
  std::string inflated_request_;
  size_t unbounded_bytes_ = 0;
  std::optional<grpc::Alarm> alarm_;
};

// One thread and its completion queue. gRPC spreads the connections over a server's loops, so two
// threads seldom contend for the same connection.
class EventLoop {
 public:
  // Gets each call that arrives, before its request has been read. It must not block.
  using Handler = std::function<void(const std::shared_ptr<GenericCall>&)>;

  // `connections` is null if the calls come only from this process. All must outlive the loop.
  EventLoop(std::unique_ptr<grpc::ServerCompletionQueue> queue, grpc::AsyncGenericService& service,
            UploadLimiter& uploads, const Connections* connections)
      : queue_(std::move(queue)), service_(service), uploads_(uploads), connections_(connections) {}

  // To be called once the gRPC server has started.
  void Start(Handler handler);
  // Ends the thread, once the gRPC server has been shut down.
  void Stop();

 private:
  friend class GenericCall;

  void AwaitCall();
  void HandleEvents();

  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  grpc::AsyncGenericService& service_;
  UploadLimiter& uploads_;
  const Connections* connections_;
  Handler handler_;
  std::atomic<int> live_calls_ = 0;
  std::thread thread_;
};

}  // namespace pegbox::rpc
