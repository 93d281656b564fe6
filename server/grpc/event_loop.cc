#include "server/grpc/event_loop.h"

#include <grpc/byte_buffer.h>
#include <grpc/grpc.h>

#include <type_traits>
#include <utility>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/base/gzip.h"
#include "server/grpc/reply_batch.h"

namespace pegbox::rpc {
namespace {

// grpc::ByteBuffer has no way to ask this. Its only member points to a buffer of gRPC's C API,
// which records it.
bool IsCompressed(const grpc::ByteBuffer& buffer) {
  static_assert(std::is_standard_layout_v<grpc::ByteBuffer> &&
                sizeof(grpc::ByteBuffer) == sizeof(void*));
  const auto* const wrapped = *reinterpret_cast<const grpc_byte_buffer* const*>(&buffer);
  return wrapped->data.raw.compression != GRPC_COMPRESS_NONE;
}

// Null on threads other than an event loop's.
thread_local ReplyBatch* this_threads_replies = nullptr;

}  // namespace

void RawService::Add(std::string path, std::function<IncomingCall*()> make) {
  using grpc::internal::RpcMethod;
  const auto index = static_cast<int>(routes_.size());
  routes_.push_back(std::make_unique<Route>(Route{std::move(path), std::move(make)}));
  // As the generated WithRawMethod_* classes do.
  AddMethod(new grpc::internal::RpcServiceMethod(routes_.back()->path.c_str(),
                                                 RpcMethod::BIDI_STREAMING, nullptr));
  MarkMethodRaw(index);
}

// No operation may start on a queue that has been shut down, so the calls must end first.
void EventLoop::Stop() {
  while (live_calls_ > 0) std::this_thread::yield();
  queue_->Shutdown();
  thread_.join();
}

void EventLoop::Start(const std::vector<RawService*>& services) {
  // When a loop awaits no more calls of a method, the rest of a burst goes to the other loops.
  const int awaited = connections_ != nullptr ? 32 : 1;
  for (RawService* const service : services) {
    for (int method = 0; method < std::ssize(service->routes_); ++method) {
      for (int i = 0; i < awaited; ++i) IncomingCall::Await(*this, *service, method);
    }
  }
  thread_ = std::thread([this] { HandleEvents(); });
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
    const IncomingCall::Event event = *static_cast<IncomingCall::Event*>(tag);
    event.handle(*event.call, ok);
    event.call->Release();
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

void IncomingCall::Await(EventLoop& loop, RawService& service, int method) {
  ++loop.live_calls_;
  IncomingCall& call = *service.routes_[method]->make();
  call.loop_ = &loop;
  call.service_ = &service;
  call.method_ = method;
  call.context_.AsyncNotifyWhenDone(
      call.Expect<IncomingCall, &IncomingCall::HandleDone>(call.done_));
  service.RequestAsyncBidiStreaming(
      method, &call.context_, &call.stream_, &loop.queue(), &loop.queue(),
      call.Expect<IncomingCall, &IncomingCall::HandleArrival>(call.arrival_));
}

void IncomingCall::Release() {
  if (holds_.fetch_sub(1, std::memory_order_acq_rel) > 1) return;
  EventLoop& loop = *loop_;
  delete this;
  --loop.live_calls_;
}

void IncomingCall::HandleArrival(bool ok) {
  // The server is shutting down. gRPC sends no `done_` event for a call that never arrived, so this
  // drops that event's hold.
  if (!ok) return Release();
  OnArrival();
  Await(*loop_, *service_, method_);
}

void IncomingCall::ReadRequest(bool is_batch) {
  Expect<IncomingCall, &IncomingCall::HandleRead>(read_);
  try {
    loop_->uploads_.Start(*this, is_batch);
  } catch (...) {
    Release();
    throw;
  }
}

void IncomingCall::BeginUpload() { stream_.Read(&request_, &read_); }

void IncomingCall::AbandonUpload() {
  grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAVAILABLE,
                               "the request took too long to arrive", nullptr);
}

void IncomingCall::HandleRead(bool ok) {
  if (!loop_->uploads_.Arrived(*this)) unbounded_bytes_ = request_.Length();
  OnRequest(ok);
}

std::optional<std::string_view> IncomingCall::RequestBytes(size_t max_bytes) {
  if (request_.Length() > max_bytes) return std::nullopt;
  if (!request_.TrySingleSlice(&flat_request_).ok() &&
      !request_.DumpToSingleSlice(&flat_request_).ok()) {
    throw InvalidArgument("the call has no readable request");
  }
  const std::string_view bytes(reinterpret_cast<const char*>(flat_request_.begin()),
                               flat_request_.size());
  if (bytes.empty() || !IsCompressed(request_)) {
    request_.Clear();  // So that a large request is not held twice.
    return bytes;
  }
  std::optional<std::string> inflated = Inflate(bytes, max_bytes);
  if (!inflated) return std::nullopt;
  return inflated_request_ = std::move(*inflated);
}

size_t IncomingCall::MostRequestBytes() const {
  return request_.Length() > 0 && IsCompressed(request_) ? api::kMaxMessageBytes
                                                         : request_.Length();
}

void IncomingCall::DropRequest() {
  request_.Clear();
  flat_request_ = {};
  std::string().swap(inflated_request_);
  loop_->uploads_.End(*this);
}

grpc::ByteBuffer IncomingCall::BufferOf(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

void IncomingCall::Reply(const std::string& bytes) {
  if (ReplyBatch* const replies = this_threads_replies;
      replies != nullptr && replies->CountReply()) {
    if (const auto connection = loop_->connections_->Find(Peer()))
      replies->Hold(connection->socket);
  }
  stream_.WriteAndFinish(BufferOf(bytes), {}, grpc::Status::OK,
                         Expect<IncomingCall, &IncomingCall::HandleEnded>(ended_));
}

void IncomingCall::End(const grpc::Status& status) {
  stream_.Finish(status, Expect<IncomingCall, &IncomingCall::HandleEnded>(ended_));
}

}  // namespace pegbox::rpc
