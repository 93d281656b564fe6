#include "server/base/worker.h"

#include <atomic>

namespace pegbox {

void ShareSteps(Worker& worker, size_t count, const std::function<void(size_t)>& step) {
  std::atomic<size_t> next = 0;
  const auto take_steps = [&](Worker& self) {
    while (next.load(std::memory_order_relaxed) < count) {
      // A helper leaves only here, so a step that was claimed is always finished.
      self.Checkpoint();
      const size_t index = next.fetch_add(1, std::memory_order_relaxed);
      if (index < count) step(index);
    }
  };
  if (count > 1) {
    worker.Share(take_steps);
  } else {
    take_steps(worker);
  }
}

}  // namespace pegbox
