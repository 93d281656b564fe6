// What a server needs to serve TLS.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace pegbox {

// The contents of PEM files.
struct TlsCredentials {
  bool operator==(const TlsCredentials&) const = default;

  std::string certificate;
  std::string key;
  // The CA certificate for mutual TLS. Unless it is empty, a client must present a certificate that
  // this CA signed.
  std::string authority;
};

// Holds the credentials for new connections, which can be replaced while serving. Thread-safe.
class CurrentTls {
 public:
  explicit CurrentTls(TlsCredentials tls)
      : tls_(std::make_shared<const TlsCredentials>(std::move(tls))) {}

  // Returns the same pointer until Replace(), so comparing pointers detects a renewal.
  std::shared_ptr<const TlsCredentials> Get() const {
    const std::lock_guard lock(mutex_);
    return tls_;
  }

  // The caller must have checked that OpenSSL accepts `tls`, and that it has an `authority` if and
  // only if the old credentials had one.
  void Replace(TlsCredentials tls) {
    const std::lock_guard lock(mutex_);
    tls_ = std::make_shared<const TlsCredentials>(std::move(tls));
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const TlsCredentials> tls_;
};

}  // namespace pegbox
