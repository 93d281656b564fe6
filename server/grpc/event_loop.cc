#include "server/grpc/event_loop.h"

#include <grpc/grpc.h>

#include <utility>

#include "server/api/limits.h"
#include "server/base/files/gzip.h"
#include "server/grpc/reply_batch.h"

namespace pegbox::rpc {
namespace {

// gRPC hands over a compressed message as it came, and has no public way to say that it was. But no
// request starts as gzip's or zlib's header does: to Protobuf, 0x1f is an illegal tag, and 0x78 is
// field 15, which no request has.
bool IsCompressed(std::string_view bytes) { return IsGzipped(bytes) || bytes.starts_with('\x78'); }

std::string_view ViewOf(const grpc::Slice& slice) {
  return {reinterpret_cast<const char*>(slice.begin()), slice.size()};
}

grpc::ByteBuffer BufferOf(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

// Null on threads other than an event loop's.
thread_local ReplyBatch* this_threads_replies = nullptr;

}  // namespace

GenericCall::GenericCall(EventLoop& loop) : loop_(loop) { ++loop_.live_calls_; }

GenericCall::~GenericCall() { --loop_.live_calls_; }

void GenericCall::ReadRequest(bool is_batch, Then then) {
  read_ = Tag([this, then = std::move(then)](bool ok) {
    if (!loop_.uploads_.Arrived(*this)) unbounded_bytes_ = received_.Length();
    ok = ok &&
         (received_.TrySingleSlice(&request_).ok() || received_.DumpToSingleSlice(&request_).ok());
    received_.Clear();  // So that a large request is not held twice.
    then(ok);
  });
  try {
    loop_.uploads_.Start(*this, is_batch);
  } catch (...) {
    delete read_;
    throw;
  }
}

void GenericCall::BeginUpload() { stream_.Read(&received_, read_); }

void GenericCall::AbandonUpload() {
  grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAVAILABLE,
                               "the request took too long to arrive", nullptr);
}

size_t GenericCall::MaxRequestBytes() const {
  return IsCompressed(ViewOf(request_)) ? api::kMaxMessageBytes : request_.size();
}

std::optional<std::string_view> GenericCall::Request(size_t max_bytes) {
  const std::string_view bytes = ViewOf(request_);
  if (bytes.size() > max_bytes) return std::nullopt;
  if (!IsCompressed(bytes)) return bytes;
  std::optional<std::string> inflated = Inflate(bytes, max_bytes);
  if (!inflated) return std::nullopt;
  return inflated_request_ = std::move(*inflated);
}

void GenericCall::DropRequest() {
  request_ = {};
  std::string().swap(inflated_request_);
  loop_.uploads_.End(*this);
}

void GenericCall::Write(const std::string& bytes, Then then) {
  stream_.Write(BufferOf(bytes), Tag(std::move(then)));
}

void GenericCall::Wait(Duration time, Then then) {
  alarm_.emplace().Set(loop_.queue_.get(), std::chrono::system_clock::now() + time,
                       Tag(std::move(then)));
}

void GenericCall::Reply(const std::string& bytes, Then then) {
  if (ReplyBatch* const replies = this_threads_replies;
      replies != nullptr && replies->CountReply()) {
    if (const auto connection = loop_.connections_->Find(Peer())) replies->Hold(connection->socket);
  }
  stream_.WriteAndFinish(BufferOf(bytes), {}, grpc::Status::OK, Tag(std::move(then)));
}

void GenericCall::End(const grpc::Status& status, Then then) {
  stream_.Finish(status, Tag(std::move(then)));
}

void EventLoop::Start(Handler handler) {
  handler_ = std::move(handler);
  // When a loop awaits no more calls, the rest of a burst goes to the other loops.
  for (int count = connections_ != nullptr ? 64 : 1; count > 0; --count) AwaitCall();
  thread_ = std::thread([this] { HandleEvents(); });
}

// No operation may start on a queue that has been shut down, so the calls must end first.
void EventLoop::Stop() {
  while (live_calls_ > 0) std::this_thread::yield();
  queue_->Shutdown();
  thread_.join();
}

void EventLoop::AwaitCall() {
  const auto owner = std::make_shared<GenericCall>(*this);
  GenericCall& call = *owner;
  GenericCall::Operation* const done = call.Tag([&call](bool) { call.ended_.request_stop(); });
  call.context_.AsyncNotifyWhenDone(done);
  const auto on_arrival = [&call, done](bool ok) {
    // The server is shutting down, and gRPC says no more of a call that never arrived.
    if (!ok) return delete done;
    call.loop_.handler_(call.shared_from_this());
    call.loop_.AwaitCall();
  };
  service_.RequestCall(&call.context_, &call.stream_, queue_.get(), queue_.get(),
                       call.Tag(on_arrival));
}

// Most requests have arrived whole by the time that they are read. DoThenAsyncNext() then gives the
// read's event at once, ahead of the queue, so the call holds its permit for only microseconds.
void EventLoop::HandleEvents() {
  // A call has about four events, so no reply is held back for more than about sixteen others.
  constexpr int kMaxEventsInBatch = 64;
  ReplyBatch replies;
  if (connections_ != nullptr) this_threads_replies = &replies;
  void* tag = nullptr;
  bool ok = false;
  const auto handle = [&] {
    const std::unique_ptr<GenericCall::Operation> operation(
        static_cast<GenericCall::Operation*>(tag));
    if (operation->then) operation->then(ok);
  };
  const gpr_timespec at_once = gpr_time_0(GPR_CLOCK_MONOTONIC);
  while (queue_->Next(&tag, &ok)) {
    int events = 1;
    while (events < kMaxEventsInBatch && queue_->DoThenAsyncNext(handle, &tag, &ok, at_once) ==
                                             grpc::CompletionQueue::GOT_EVENT) {
      ++events;
    }
    if (events == kMaxEventsInBatch) handle();
    replies.Send();
  }
  this_threads_replies = nullptr;
}

}  // namespace pegbox::rpc
