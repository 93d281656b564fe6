#include "server/http/client_limiter.h"

#include "server/base/error.h"

namespace pegbox::http {

ClientLimiter::Client::~Client() {
  const std::lock_guard lock(limiter_.mutex_);
  limiter_.Unlist(*this);
  limiter_.SetBytes(*this, 0);
}

void ClientLimiter::Client::BeginWait() {
  const std::lock_guard lock(limiter_.mutex_);
  std::list<Client*>& waiting = limiter_.waiting_;
  limiter_.Unlist(*this);
  if (waiting.size() >= limiter_.capacity_.waiting_connections) limiter_.Drop(*waiting.front());
  waiting_since_ = Clock::now();
  place_ = waiting.insert(waiting.end(), this);
}

void ClientLimiter::Client::EndWait() {
  const std::lock_guard lock(limiter_.mutex_);
  limiter_.Unlist(*this);
}

void ClientLimiter::Client::Hold(size_t bytes) {
  if (bytes <= kSmallBodyBytes) bytes = 0;
  const std::lock_guard lock(limiter_.mutex_);
  const auto fits = [&] {
    return limiter_.bytes_ - bytes_ + bytes <= limiter_.capacity_.body_bytes;
  };
  for (auto next = limiter_.waiting_.begin(); !fits() && next != limiter_.waiting_.end();) {
    Client& other = **next++;
    if (Clock::now() - other.waiting_since_ < limiter_.capacity_.patience) break;
    if (other.bytes_ > 0 && &other != this) limiter_.Drop(other);
  }
  if (!fits()) {
    throw Error(ErrorCode::kUnavailable,
                "too many large requests and replies are on their way; try again shortly");
  }
  limiter_.SetBytes(*this, bytes);
}

void ClientLimiter::DropExpired() {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  while (!waiting_.empty() && now - waiting_.front()->waiting_since_ >= capacity_.longest_wait) {
    Drop(*waiting_.front());
  }
}

void ClientLimiter::Unlist(Client& client) {
  if (client.place_) waiting_.erase(*client.place_);
  client.place_.reset();
}

void ClientLimiter::SetBytes(Client& client, size_t bytes) {
  bytes_ = bytes_ - client.bytes_ + bytes;
  client.bytes_ = bytes;
}

void ClientLimiter::Drop(Client& client) {
  Unlist(client);
  SetBytes(client, 0);
  client.drop_();
}

}  // namespace pegbox::http
