// Reads the TLS files, and reads them again when they are renewed.
#pragma once

#include <atomic>
#include <ctime>
#include <memory>
#include <thread>

#include "server/app/flags.h"
#include "server/base/tls.h"

namespace pegbox::app {

// Thread-safe.
class TlsFiles {
 public:
  // Null only when no TLS flag is given. gRPC would not say what is wrong with a file, so this
  // checks each, and throws an Error that names it. `flags` must outlive the result.
  static std::unique_ptr<TlsFiles> Load(const Flags& flags);

  TlsFiles(const Flags& flags, TlsCredentials tls);

  // Starts a thread that polls the files twice a second, and logs each renewal that it accepts or
  // refuses.
  void Watch();

  const CurrentTls& current() const { return current_; }
  // When the certificate in use expires.
  std::time_t expiry() const { return expiry_; }
  // Whether the files on disk have changed and were refused, so that the old ones are still in use.
  bool renewal_is_refused() const { return renewal_is_refused_; }

 private:
  void Renew(const std::stop_token& stop);

  const Flags& flags_;
  CurrentTls current_;
  std::atomic<std::time_t> expiry_;
  std::atomic<bool> renewal_is_refused_ = false;
  std::jthread watcher_;
};

}  // namespace pegbox::app
