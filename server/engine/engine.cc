#include "server/engine/engine.h"

#include <utility>

namespace pegbox::engine {

Engine::Engine(Options options, const OnWarm& on_warm)
    : options_(std::move(options)),
      warm_tables_(options_, on_warm),
      transpositions_(Sixteenths(8)),
      long_({.slots = options_.threads,
             .queue_bytes = Sixteenths(1),
             .pool_bytes = Sixteenths(4),
             .low_priority = options_.lower_priority}),
      short_(
          {.slots = options_.threads, .queue_bytes = Sixteenths(1), .pool_bytes = Sixteenths(2)}) {}

AnyTable Engine::FindTable(const std::string& key) {
  AnyTable table = warm_tables_.Find(key);
  if (!table) table = short_.pool().Find(key);
  if (!table) table = long_.pool().Find(key);
  (table ? table_hits_ : table_misses_).fetch_add(1, std::memory_order_relaxed);
  return table;
}

const void* Engine::FindWarmTable(const std::string& key) {
  const void* const table = warm_tables_.Find(key).get();
  if (table != nullptr) table_hits_.fetch_add(1, std::memory_order_relaxed);
  return table;
}

void Engine::CheckOpen() const {
  if (closed_) throw ShuttingDown();
}

void Engine::Drain(Clock::time_point end) {
  for (WorkQueue* queue : {&short_, &long_}) queue->AwaitEmpty(end);
  for (WorkQueue* queue : {&short_, &long_}) queue->Abort();
  intake_.Abort();
}

Engine::Stats Engine::stats() const {
  return {short_.stats(), long_.stats(), table_hits_, table_misses_};
}

size_t Engine::Sixteenths(size_t count) const {
  return (options_.memory_bytes - warm_tables_.bytes()) / 16 * count;
}

}  // namespace pegbox::engine
