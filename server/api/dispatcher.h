// Runs each call, from the request's bytes to the reply's bytes, for both transports (gRPC and
// HTTP).
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "server/api/methods.h"
#include "server/api/observer.h"
#include "server/api/status.h"
#include "server/engine/engine.h"

namespace pegbox::api {

// The dispatcher's view of one call whose request has arrived. Each transport implements this
// interface, and destroys the object once the reply has been sent, which frees the call's place in
// its queue. The dispatcher may use the object on any thread, but on only one at a time.
class Call {
 public:
  explicit Call(const Method& method) : method_(method) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  const Method& method() const { return method_; }

  virtual Clock::time_point Arrival() const = 0;
  // The time allowed for the call, counted from Arrival(), or kForever.
  virtual Duration Deadline() const = 0;
  // A token on which a stop is requested when the client cancels or disconnects.
  virtual std::stop_token Cancellation() = 0;

  // An upper bound on the size of Request(), found without decompressing anything.
  virtual size_t MaxRequestBytes() const = 0;
  // The request's bytes, decompressed if necessary, or nothing if there are more than `max_bytes`.
  // It is not called again after it succeeds, and the bytes stay valid until ReleaseRequest(). May
  // throw an Error.
  virtual std::optional<std::string_view> Request(size_t max_bytes) = 0;
  // The bytes to charge to the queue for the waiting request. Memory that the transport already
  // limits by itself is left out.
  virtual size_t BytesToCharge() const = 0;
  // Frees the request's bytes, while the call goes on.
  virtual void ReleaseRequest() = 0;

  // The bytes of memory that each byte of a reply occupies until it has been sent. The default
  // allows for the reply and one copy in the transport.
  virtual size_t ReplyMemoryFactor() const { return 2; }
  // Converts the serialized reply to the encoding that the client asked for, such as JSON. May
  // throw an Error.
  virtual std::string EncodeReply(std::string reply) { return reply; }
  // Sends a message of a stream, which is not yet encoded. It never waits for the client: a message
  // that has not begun to leave gives way to the next, and to Finish().
  virtual void SendUpdate(std::string message) = 0;
  // Called once, and last. Without an OK status there is no reply.
  virtual void Finish(const Status& status, std::string reply) = 0;

 private:
  friend class Dispatcher;

  const Method& method_;
  std::optional<engine::WorkQueue::Ticket> ticket_;
};

// Answers a look-up on the transport's own thread, and queues all other work. Thread-safe.
class Dispatcher {
 public:
  // The engine must outlive the dispatcher, and the dispatcher its calls.
  Dispatcher(engine::Engine& engine, Observer observer);

  // How many threads a transport should answer look-ups on.
  int TransportThreads() const;

  // Returns within microseconds, and never throws. The call is finished then or later.
  void Dispatch(Call& call);

  // Fails a call that its transport could not accept. Call it from a catch block: the current
  // exception becomes the status.
  void Refuse(Call& call) const;

 private:
  // One step of a call. It returns the reply, or nothing if it has queued a further step.
  using Work = std::function<std::optional<std::string>(engine::Job&)>;

  template <typename AnyStep>
  void RunStep(Call& call, const AnyStep& step, engine::Job& job) const;
  void Queue(Call& call, engine::WorkClass work_class, size_t bytes, Work step);
  engine::Task Prepare(Call& call, std::string_view request);
  engine::Task PrepareLarge(Call& call, engine::Job& job);
  std::optional<std::string> AnswerOrQueue(Call& call, engine::Task task, engine::WorkClass most,
                                           engine::Job& job);
  void Finish(Call& call, const Status& status, std::string reply) const;

  engine::Engine& engine_;
  const Observer observer_;
  engine::MemoryPool parsing_memory_;
};

}  // namespace pegbox::api
