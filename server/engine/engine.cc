#include "server/engine/engine.h"

#include <algorithm>
#include <utility>

namespace pegbox::engine {

namespace {

// Room for a transport's batches in flight. Under a small --memory it comes out of the 128 MiB that
// the process may take besides.
constexpr size_t kLeastShortQueueBytes = 32 * kMiB;

}  // namespace

Engine::Engine(Options options, const OnWarm& on_warm)
    : options_(std::move(options)),
      table_files_(options_),
      networks_(options_),
      proofs_(options_.proofs_file ? std::make_unique<ProofFile>(*options_.proofs_file) : nullptr),
      warm_tables_(options_, on_warm),
      transpositions_(Sixteenths(8)),
      long_({.slots = options_.threads,
             .queue_bytes = Sixteenths(1),
             .pool_bytes = Sixteenths(4),
             .low_priority = options_.lower_priority}),
      short_({.slots = options_.threads,
              .queue_bytes = std::max(Sixteenths(1), kLeastShortQueueBytes),
              .pool_bytes = Sixteenths(2)}) {}

TableHandle Engine::FindTable(const std::string& key) {
  TableHandle table = warm_tables_.Find(key);
  if (!table) table = short_.pool().Find(key);
  if (!table) table = long_.pool().Find(key);
  (table ? table_hits_ : table_misses_).fetch_add(1, std::memory_order_relaxed);
  return table;
}

size_t Engine::MemoryForTable(const TableSpec& spec) {
  const size_t bytes = spec.Bytes().value_or(0);
  if (bytes <= long_.pool().capacity() || warm_tables_.Find(spec.Key())) return 0;
  return warm_tables_.bytes() + (bytes + 3) / 4 * 16;
}

void Engine::Abort() {
  short_.Abort();
  long_.Abort();
}

Engine::Stats Engine::stats() const {
  return {short_.stats(), long_.stats(), table_hits_, table_misses_};
}

size_t Engine::Sixteenths(size_t count) const {
  return (options_.memory_bytes - warm_tables_.bytes()) / 16 * count;
}

}  // namespace pegbox::engine
