// Takes each call from its request's bytes to its reply's, whichever transport brought it.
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

// One call whose request has arrived. Its transport implements this, and destroys it once the reply
// has been sent, which frees the call's place in its queue. The dispatcher calls it on any thread,
// but on one at a time.
class Call {
 public:
  explicit Call(const Method& method) : method_(method) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  const Method& method() const { return method_; }

  virtual Clock::time_point Arrival() const = 0;
  // From its arrival, or kForever.
  virtual Duration Deadline() const = 0;
  // Stopped when the caller has gone.
  virtual std::stop_token Cancellation() = 0;

  // The most that Request() could give, found without inflating anything.
  virtual size_t MaxRequestBytes() const = 0;
  // The request's bytes, inflated if they came compressed, or nothing if they are more than
  // `max_bytes`. Once it has given them it is not called again, and they last until they are
  // released. May throw an Error.
  virtual std::optional<std::string_view> Request(size_t max_bytes) = 0;
  // The memory that the request takes while it waits, unless the transport bounds that itself.
  virtual size_t BytesToCharge() const = 0;
  // The request is needed no more, though the call goes on.
  virtual void ReleaseRequest() = 0;

  // How many bytes of memory each byte of a reply takes until it has been sent. A transport copies
  // the reply once, unless it says otherwise.
  virtual size_t ReplyGrowth() const { return 2; }
  // The reply's bytes in the form that the caller asked for. May throw an Error.
  virtual std::string EncodeReply(std::string reply) { return reply; }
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

  // Finishes a call that its transport could not take, with the exception that is being handled.
  void Refuse(Call& call) const;

 private:
  // A step answers the call or, with nothing, says that it has queued the next step.
  using Work = std::function<std::optional<std::string>(engine::Job&)>;

  template <typename AnyStep>
  void RunStep(Call& call, const AnyStep& step, engine::Job& job) const;
  void Queue(Call& call, engine::WorkClass work_class, size_t bytes, Work step);
  engine::Task PrepareLarge(Call& call, engine::Job& job);
  std::optional<std::string> AnswerOrQueue(Call& call, engine::Task task, engine::WorkClass most,
                                           engine::Job& job);
  void Finish(Call& call, const Status& status, std::string reply) const;

  engine::Engine& engine_;
  const Observer observer_;
  engine::MemoryPool parsing_memory_;
};

}  // namespace pegbox::api
