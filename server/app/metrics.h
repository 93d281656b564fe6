// Prometheus metrics, at /metrics.
#pragma once

#include <memory>

#include "server/api/observer.h"
#include "server/app/address.h"
#include "server/app/tls_files.h"
#include "server/engine/engine.h"

namespace pegbox::app {

// Every label is one of the program's own words; nothing from a request becomes one. Thread-safe.
class Metrics {
 public:
  // Starts serving. The engine, and `tls` unless it is null, must outlive this. Throws an Error
  // that says why it cannot listen.
  Metrics(const Address& address, const engine::Engine& engine, const TlsFiles* tls);
  ~Metrics();

  // Throws what the constructor would for this host, on whatever port.
  static void CheckHost(const Address& address);

  // The port that was bound.
  int port() const;

  void Count(const api::FinishedCall& call);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pegbox::app
