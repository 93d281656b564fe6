#include "server/http/connection.h"

#include <unistd.h>

#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/make_printable.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/write.hpp>
#include <memory>
#include <optional>
#include <sstream>
#include <utility>

#include "server/api/limits.h"
#include "server/http/connect_call.h"
#include "server/http/request_reader.h"
#include "server/http/stream.h"

namespace pegbox::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using boost::system::error_code;

// Room for a usual request in one read. Beast reads only as much as its buffer has room for.
constexpr size_t kUsualRequestBytes = 2 * kKiB;

// The most that is read and thrown away after a refusal.
constexpr size_t kMaxDiscardedBytes = 64 * kMiB;

// Everything but the functions of Caller runs on the loop's thread. The connection lives for as
// long as an operation or its call is under way.
//
//   ReadHead -> ReadBody -> Dispatch -> Send -> ReadHead ...
//          \--------\-----------------> Send -> Linger
//
// A stream's response is chunked, and SendPart() runs any number of times before Send().
class Connection final : public std::enable_shared_from_this<Connection>,
                         private ConnectCall::Caller {
 public:
  Connection(SharedState& shared, Stream::Socket socket, std::shared_ptr<asio::ssl::context> tls)
      : shared_(shared), stream_(std::move(socket), std::move(tls)) {}

  void Start() {
    client_.emplace(shared_.clients, [executor = stream_.get_executor(), weak = weak_from_this()] {
      asio::post(executor, [weak] {
        if (const auto self = weak.lock()) self->Close();
      });
    });
    client_->BeginWait();
    stream_.Handshake([self = shared_from_this()](error_code error) {
      if (!error) self->ReadHead();
    });
  }

 private:
  // All steps share one type of handler, so that Beast's operations are compiled once.
  using Handler = void (Connection::*)(error_code, size_t);
  auto Then(Handler handler) {
    return [self = shared_from_this(), handler](error_code error, size_t bytes) {
      try {
        (self.get()->*handler)(error, bytes);
      } catch (const std::exception&) {  // Such as a lack of memory. Other clients can go on.
        self->Close();
      }
    };
  }

  void ReadHead() {
    if (buffer_.size() == 0 && buffer_.capacity() > kUsualRequestBytes) buffer_.shrink_to_fit();
    buffer_.reserve(kUsualRequestBytes);
    // The reader stops at the end of the head, and later after each piece of the body.
    beast::http::async_read_some(stream_, buffer_, request_.emplace(), Then(&Connection::OnHead));
  }

  void OnHead(error_code error, size_t /*bytes*/) {
    using Fault = beast::http::error;
    if (error == Fault::header_limit || error == Fault::buffer_overflow) {
      return Send(ErrorResponse(431, "resource_exhausted", "the headers are over 16 KiB"));
    }
    if (error) return OnUnreadable(error);
    const RequestHead& head = request_->head();
    if (head.transfer_encoding && !request_->chunked()) {
      return OnUnreadable(Fault::bad_transfer_encoding);
    }
    if (!request_->has_valid_host()) {
      must_close_ = true;
      return Send(
          ErrorResponse(400, "invalid_argument", "a request needs exactly one Host header"));
    }
    in_flight_.emplace(shared_.router.stopping() ? shared_.late_requests : shared_.early_requests);
    Router::Route route = shared_.router.Find(head);
    if (route.method == nullptr) return Send(std::move(route.response));

    call_.emplace(*route.method, head, static_cast<Caller&>(*this));
    try {
      call_->ReadHeaders(head);
      if (request_->content_length().value_or(0) > api::kMaxMessageBytes) {
        throw api::RequestTooLarge();
      }
    } catch (...) {
      return shared_.dispatcher.Refuse(*call_);
    }
    client_->BeginWait();
    if (!head.expect || request_->is_done() || request_->version() < 11) return ReadBody({}, 0);
    response_.emplace(beast::http::status::continue_, 11);
    beast::http::async_write(stream_, *response_, Then(&Connection::ReadBody));
  }

  void ReadBody(error_code error, size_t /*bytes*/) {
    if (error) return OnUnreadable(error);
    const size_t size = request_->body().size();
    try {
      if (size > api::kMaxMessageBytes) throw api::RequestTooLarge();
      Hold(size);
    } catch (...) {
      return shared_.dispatcher.Refuse(*call_);
    }
    if (request_->is_done()) return Dispatch();
    if (size > kUsualRequestBytes) buffer_.reserve(kMaxHeadBytes);
    beast::http::async_read_some(stream_, buffer_, *request_, Then(&Connection::ReadBody));
  }

  // Only what breaks HTTP's grammar is answered. With any other error the client has gone.
  void OnUnreadable(error_code error) {
    using Fault = beast::http::error;
    if (error.category() != error_code(Fault::end_of_stream).category() ||
        error == Fault::end_of_stream || error == Fault::partial_message) {
      return Close();
    }
    must_close_ = true;
    Send(ErrorResponse(400, "invalid_argument",
                       "the request is not HTTP/1.1 (" + error.message() +
                           "); gRPC and TLS clients need the port and the flags that serve them"));
  }

  // From here the request's memory is charged to its queue.
  void Dispatch() {
    client_->EndWait();
    Hold(0);
    call_->SetBody(std::move(request_->body()));
    alive_for_call_ = shared_from_this();
    shared_.dispatcher.Dispatch(*call_);
    if (alive_for_call_) Watch();
  }

  // Only a read shows that a client has gone. Any bytes are its next request, and wait their turn.
  void Watch() {
    const size_t room = std::min(buffer_.max_size() - buffer_.size(), kUsualRequestBytes);
    if (room == 0) return;
    is_watching_ = true;
    stream_.async_read_some(buffer_.prepare(room), Then(&Connection::OnWatched));
  }

  void OnWatched(error_code error, size_t bytes) {
    is_watching_ = false;
    buffer_.commit(bytes);
    const bool has_gone = error && error != asio::error::operation_aborted;
    must_close_ = must_close_ || has_gone;
    if (alive_for_call_ && error) {
      call_->Cancel();
    } else if (alive_for_call_) {
      Watch();
    } else if (!is_sending_) {
      GoOn();
    }
  }

  void Hold(size_t bytes) {
    if (std::max(bytes, std::exchange(held_bytes_, bytes)) > ClientLimiter::kSmallBodyBytes) {
      client_->Hold(bytes);
    }
  }

  // While its call is being solved, the loop's thread leaves `held_bytes_` alone.
  void HoldReply(size_t bytes) override { Hold(bytes); }

  void Respond(Response response) override {
    asio::dispatch(stream_.get_executor(),
                   [self = shared_from_this(), response = std::move(response)]() mutable {
                     self->Send(std::move(response));
                   });
  }

  void RespondInPart(Response part) override {
    asio::post(stream_.get_executor(),
               [self = shared_from_this(), part = std::move(part)]() mutable {
                 self->SendPart(std::move(part));
               });
  }

  void SetHead(Response& response) {
    shared_.router.Complete(request_->head(), response);
    // A new connection may find another replica.
    must_close_ = must_close_ || !request_->is_done() || !request_->keep_alive() ||
                  shared_.router.stopping() || Clock::now() - opened_ >= shared_.max_connection_age;
    auto& message = response_.emplace();
    message.version(request_->version());
    message.result(response.status);
    for (const auto& [name, value] : response.headers) {
      message.insert({name.data(), name.size()}, value);
    }
    message.keep_alive(!must_close_);
  }

  void Send(Response response) {
    alive_for_call_.reset();
    call_.reset();
    std::string().swap(request_->body());
    Hold(std::min(held_bytes_, response.body.size()));
    if (is_in_parts_) return SendPart(std::move(response));
    client_->BeginWait();
    SetHead(response);
    auto& message = *response_;
    response_body_ = std::move(response.body);
    const std::string_view body = response.file.empty() ? response_body_ : response.file;
    if (response.status != 204 && response.status != 304) message.content_length(body.size());
    if (request_->head().method != "HEAD") message.body() = {body.data(), body.size()};
    is_sending_ = true;
    beast::http::async_write(stream_, message, Then(&Connection::OnSent));
  }

  // The part that comes once the call has ended is the last.
  void SendPart(Response part) {
    if (is_sending_) {
      next_part_ = std::move(part);
      return;
    }
    // HTTP/1.0 has no chunks, and closes the connection to end a body.
    const bool has_chunks = request_->version() >= 11;
    std::ostringstream bytes;
    if (!std::exchange(is_in_parts_, true)) {
      must_close_ = must_close_ || !has_chunks;
      SetHead(part);
      response_->chunked(has_chunks);
      bytes << response_->base();
    }
    if (has_chunks) {
      bytes << beast::make_printable(beast::http::make_chunk(asio::buffer(part.body)));
      if (!call_) bytes << beast::make_printable(beast::http::make_chunk_last());
    } else {
      bytes << part.body;
    }
    response_body_ = std::move(bytes).str();
    client_->BeginWait();
    is_sending_ = true;
    is_in_parts_ = call_.has_value();
    asio::async_write(stream_, asio::buffer(response_body_),
                      Then(call_ ? &Connection::OnPartSent : &Connection::OnSent));
  }

  void OnPartSent(error_code error, size_t /*bytes*/) {
    is_sending_ = false;
    client_->EndWait();
    if (error) Close();
    if (error && call_) call_->Cancel();
    if (std::optional<Response> next = std::exchange(next_part_, std::nullopt))
      SendPart(std::move(*next));
  }

  void OnSent(error_code error, size_t /*bytes*/) {
    is_sending_ = false;
    response_.reset();
    std::string().swap(response_body_);
    in_flight_.reset();
    Hold(0);
    if (error) return Close();
    client_->BeginWait();
    if (must_close_) stream_.socket().shutdown(asio::socket_base::shutdown_send, error);
    if (!is_watching_) return GoOn();
    // The watch ends with the next request's bytes, unless those have come already.
    if (buffer_.size() > 0) stream_.socket().cancel(error);
  }

  void GoOn() { must_close_ ? Linger({}, 0) : ReadHead(); }

  // Closing a socket that has bytes unread resets it, and the client could lose the response.
  void Linger(error_code error, size_t bytes) {
    discarded_bytes_ += bytes;
    if (error || discarded_bytes_ > kMaxDiscardedBytes) return Close();
    buffer_.clear();
    stream_.socket().async_read_some(buffer_.prepare(bytes > 0 ? kMaxHeadBytes : 1),
                                     Then(&Connection::Linger));
  }

  void Close() {
    error_code ignored;
    stream_.socket().close(ignored);
  }

  SharedState& shared_;
  Stream stream_;
  const Clock::time_point opened_ = Clock::now();
  std::optional<ClientLimiter::Client> client_;
  beast::flat_buffer buffer_{kMaxHeadBytes};

  std::optional<RequestReader> request_;
  std::optional<RequestsInFlight::Entry> in_flight_;
  std::optional<ConnectCall> call_;
  std::shared_ptr<Connection> alive_for_call_;  // Set while the dispatcher has the call.
  std::optional<beast::http::response<beast::http::span_body<const char>>> response_;
  std::string response_body_;
  std::optional<Response> next_part_;

  size_t held_bytes_ = 0;
  size_t discarded_bytes_ = 0;
  bool is_watching_ = false;
  bool is_sending_ = false;
  bool is_in_parts_ = false;
  bool must_close_ = false;
};

}  // namespace

void Serve(SharedState& shared, asio::io_context& loop, int socket,
           std::shared_ptr<asio::ssl::context> tls) {
  Stream::Socket adopted(loop.get_executor());
  error_code error;
  // Asio uses the family only to open sockets of its own.
  adopted.assign(asio::ip::tcp::v6(), socket, error);
  if (error) {
    close(socket);
    return;
  }
  asio::post(loop, [&shared, adopted = std::move(adopted), tls = std::move(tls)]() mutable {
    std::make_shared<Connection>(shared, std::move(adopted), std::move(tls))->Start();
  });
}

}  // namespace pegbox::http
