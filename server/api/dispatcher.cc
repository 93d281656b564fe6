#include "server/api/dispatcher.h"

#include <algorithm>
#include <utility>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/fields.h"
#include "server/api/limits.h"
#include "server/base/error.h"

namespace pegbox::api {
namespace {

using engine::Job;
using engine::WorkClass;

// A larger request is parsed as short work, so that it holds up no other call.
constexpr size_t kMaxInlineRequestBytes = 8 * kKiB;

// Parsing makes a request up to this many times larger, until the parser's cap refuses it.
constexpr size_t kMostGrowthInParsing = 48;
constexpr size_t kMostParsedBytes = 24 * kMiB;
// For all the requests that are being parsed. It is part of the server's memory beyond --memory.
constexpr size_t kParsingBytes = 32 * kMiB;

// Appended to a reply, these bytes set its `time_limit_cut_to`, which has one number in all
// replies.
std::string TimeLimitCutTo(Duration limit) {
  v1::AnalyzePositionResponse response;
  WriteDuration(limit, *response.mutable_time_limit_cut_to());
  return response.SerializeAsString();
}

}  // namespace

Dispatcher::Dispatcher(engine::Engine& engine, Observer observer)
    : engine_(engine), observer_(std::move(observer)), parsing_memory_(kParsingBytes) {}

int Dispatcher::TransportThreads() const {
  return std::clamp(engine_.options().threads / 2, 2, 16);
}

// Once a step has queued the next one, the call may be gone.
template <typename AnyStep>
void Dispatcher::RunStep(Call& call, const AnyStep& step, Job& job) const {
  std::optional<std::string> reply;
  try {
    reply = step(job);
    if (reply && job.WasCutShortByServer())
      *reply += TimeLimitCutTo(engine_.options().max_solve_time);
    if (reply && reply->size() > kMaxMessageBytes) throw ReplyTooLarge();
    if (reply) reply = call.EncodeReply(std::move(*reply));
  } catch (...) {
    return Refuse(call);
  }
  if (reply) Finish(call, {}, std::move(*reply));
}

void Dispatcher::Dispatch(Call& call) {
  const auto parse_large = [this, &call](Job& job) {
    return AnswerOrQueue(call, PrepareLarge(call, job), WorkClass::kShort, job);
  };
  const auto begin = [&](Job& job) -> std::optional<std::string> {
    if (const std::optional<std::string_view> request = call.Request(kMaxInlineRequestBytes)) {
      return AnswerOrQueue(call, Prepare(call, *request), WorkClass::kLookUp, job);
    }
    Queue(call, WorkClass::kShort, call.BytesToCharge(), parse_large);
    return std::nullopt;
  };
  Job look_up;
  RunStep(call, begin, look_up);
}

void Dispatcher::Refuse(Call& call) const { Finish(call, StatusOfCurrentException(), {}); }

engine::Task Dispatcher::Prepare(Call& call, std::string_view request) {
  return call.method().PrepareTask(
      engine_, request, [&call](std::string message) { call.SendUpdate(std::move(message)); });
}

engine::Task Dispatcher::PrepareLarge(Call& call, Job& job) {
  job.Checkpoint();
  engine::MemoryReservation memory(parsing_memory_, job);
  memory.Reserve(std::min(call.MaxRequestBytes() * kMostGrowthInParsing, kMostParsedBytes));
  const std::optional<std::string_view> request = call.Request(kMaxMessageBytes);
  if (!request) throw RequestTooLarge();
  return Prepare(call, *request);
}

// Runs the task in `job`, unless its class is above `most`.
std::optional<std::string> Dispatcher::AnswerOrQueue(Call& call, engine::Task task, WorkClass most,
                                                     Job& job) {
  const size_t bytes = task.bytes + task.reply_bytes * call.ReplyMemoryFactor();
  if (task.work_class > most) {
    call.ReleaseRequest();
    Queue(call, task.work_class, bytes, std::move(task.run));
    return std::nullopt;
  }
  // Until it was parsed, the call was charged only for its bytes on the wire.
  if (most != WorkClass::kLookUp) call.ticket_->Resize(bytes + call.BytesToCharge());
  return task.run(job);
}

void Dispatcher::Queue(Call& call, WorkClass work_class, size_t bytes, Work step) {
  engine::WorkQueue& queue = engine_.queue(work_class);
  call.ticket_.emplace(queue, bytes);
  queue.Start(
      {call.Arrival(), call.Deadline(), engine_.options().max_solve_time, call.Cancellation()},
      [this, &call, step = std::move(step)](Job& job) { RunStep(call, step, job); });
}

void Dispatcher::Finish(Call& call, const Status& status, std::string reply) const {
  if (observer_) observer_({call.method(), status, call.Arrival()});
  if (call.ticket_) call.ticket_->Resize(std::min(call.ticket_->bytes(), reply.size()));
  call.Finish(status, std::move(reply));
}

}  // namespace pegbox::api
