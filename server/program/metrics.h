// Prometheus metrics, at /metrics.
#pragma once

#include <memory>

#include "engine/engine.h"
#include "program/address.h"
#include "rpc/observer.h"

namespace pegbox::program {

// Every label is one of the program's own words; nothing from a request becomes one. Thread-safe.
class Metrics {
 public:
  // Starts serving. The engine must outlive this.
  Metrics(const Address& address, const engine::Engine& engine);
  ~Metrics();

  // The port that was bound.
  int port() const;

  void Count(const rpc::FinishedCall& call);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pegbox::program
