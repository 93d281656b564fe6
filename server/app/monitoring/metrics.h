// Prometheus metrics.
#pragma once

#include <memory>
#include <string>

#include "server/api/observer.h"
#include "server/app/tls_files.h"
#include "server/engine/engine.h"

namespace pegbox::app {

// The server's metrics. Label values come from fixed sets, and never from a request. Thread-safe.
class Metrics {
 public:
  // The engine, and `tls` unless it is null, must outlive this.
  Metrics(const engine::Engine& engine, const TlsFiles* tls);
  ~Metrics();

  // In Prometheus's text format.
  std::string Text() const;

  void Count(const api::FinishedCall& call);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pegbox::app
