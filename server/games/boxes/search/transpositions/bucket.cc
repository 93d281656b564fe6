#include "server/games/boxes/search/transpositions/bucket.h"

#include <cassert>
#include <thread>

namespace pegbox::boxes {
namespace {

// Once in about this many evictions, every entry of the bucket loses some worth, so that an entry
// that was costly long ago does not stay for ever.
constexpr uint32_t kEvictionsPerAgeing = 16;

}  // namespace

void Bucket::Lock() {
  while (!lock_.TryLock()) std::this_thread::yield();
}

// Returns an empty way, or else the cheapest entry's.
inline size_t Bucket::ChooseVictim() {
  size_t least = SIZE_MAX;  // The lowest worth, with its way in the two low bits.
  for (size_t way = 0; way < kWays; ++way) {
    least = std::min(least, size_t{proofs_[way].load(std::memory_order_relaxed).worth} << 2 | way);
  }
  const uint32_t writes = lock_.Version() / 2;
  if (writes % kEvictionsPerAgeing == kEvictionsPerAgeing - 1 && least >> 2 != 0) {
    for (std::atomic<Proof>& held : proofs_) {
      Proof proof = held.load(std::memory_order_relaxed);
      if (proof.worth > 1) --proof.worth;
      held.store(proof, std::memory_order_release);
    }
  }
  return least % 4;
}

void Bucket::Store(const KeyedBounds& proven, uint64_t nodes) {
  if (!lock_.TryLock()) return;
  const auto& [key, bounds] = proven;
  assert(-kMaxBoxes <= bounds.lower && bounds.lower <= bounds.upper && bounds.upper <= kMaxBoxes);
  Proof proof = {static_cast<uint8_t>(kMaxBoxes + bounds.lower),
                 static_cast<uint8_t>(kMaxBoxes - bounds.upper),
                 static_cast<uint8_t>(std::bit_width(nodes | 1)), 0};
  size_t way = LikelyWayOf(key);
  if (KeyAt(way) == key) {
    const Proof old = proofs_[way].load(std::memory_order_relaxed);
    proof = {std::max(old.raised, proof.raised), std::max(old.lowered, proof.lowered),
             std::max(old.worth, proof.worth), 0};
    // Two proofs about one position cannot contradict each other.
    assert(proof.raised + proof.lowered <= 2 * kMaxBoxes);
  } else {
    way = ChooseVictim();
  }
  Write(way, key, proof);
  lock_.Unlock();
}

}  // namespace pegbox::boxes
