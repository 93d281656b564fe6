// What a server needs to serve TLS.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace pegbox {

// The contents of PEM files.
struct Tls {
  bool operator==(const Tls&) const = default;

  std::string certificate;
  std::string key;
  // If there is one, a client must show a certificate that it signed.
  std::string authority;
};

// The files that a new connection gets. Thread-safe.
class CurrentTls {
 public:
  explicit CurrentTls(Tls tls) : tls_(std::make_shared<const Tls>(std::move(tls))) {}

  // The same pointer until they are replaced.
  std::shared_ptr<const Tls> Get() const {
    const std::lock_guard lock(mutex_);
    return tls_;
  }

  // OpenSSL must accept the new files, and they have an authority exactly if the old ones had.
  void Replace(Tls tls) {
    const std::lock_guard lock(mutex_);
    tls_ = std::make_shared<const Tls>(std::move(tls));
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Tls> tls_;
};

}  // namespace pegbox
