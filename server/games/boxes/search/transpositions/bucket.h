// One set of the 3-way set-associative transposition table, in one cache line under a sequence
// lock. The place of one entry is a "way".
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "server/base/sequence_lock.h"
#include "server/games/boxes/search/rule.h"
#include "server/games/boxes/search/transpositions/keys.h"

namespace pegbox::boxes {

// All zeros when empty.
class alignas(64) Bucket {
 public:
  // Narrows the bounds by what is stored for the key. No branch depends on what it finds.
  [[gnu::always_inline]] void Probe(KeyedBounds& keyed) const {
    const Key key = keyed.key;
    const uint32_t version = lock_.Version();
    const size_t way = LikelyWayOf(key);
    const Key held = KeyAt(way);
    const auto word = std::bit_cast<uint32_t>(proofs_[way].load(std::memory_order_acquire));
    const uint32_t torn = lock_.StillAt(version) ? 0 : 1;
    const bool found = ((held.mixed ^ key.mixed) | (held.rest ^ key.rest) | torn) == 0;
    const auto proof = std::bit_cast<Proof>(word & -static_cast<uint32_t>(found));
    keyed.bounds = {std::max(keyed.bounds.lower, proof.raised - kMaxBoxes),
                    std::min(keyed.bounds.upper, kMaxBoxes - proof.lowered)};
  }

  // Keeps bounds that took `nodes` nodes to prove, in place of the cheapest entry. Does nothing if
  // another thread is writing here.
  void Store(const KeyedBounds& proven, uint64_t nodes);

  // Moves the entries for which `leaves(key)` is true to `empty`, which no other thread may be
  // using.
  template <typename Picks>
  void Split(Bucket& empty, Picks leaves) {
    Lock();
    for (size_t way = 0, moved = 0; way < kWays; ++way) {
      const Key key = KeyAt(way);
      if (key.rest == 0 || !leaves(key)) continue;
      empty.Write(moved++, key, proofs_[way].load(std::memory_order_relaxed));
      Write(way, {}, {});
    }
    lock_.Unlock();
  }

 private:
  static constexpr size_t kWays = 3;

  // Bounds on a margin, stored so that all zeros are the widest bounds, which prove nothing.
  struct alignas(4) Proof {
    uint8_t raised;   // How far the lower bound is above -kMaxBoxes.
    uint8_t lowered;  // How far the upper bound is below kMaxBoxes.
    uint8_t worth;    // About the logarithm of the nodes that it took. The lowest is evicted first.
    uint8_t unused;
  };

  Key KeyAt(size_t way) const {
    return {mixed_[way].load(std::memory_order_acquire),
            rests_[way].load(std::memory_order_acquire)};
  }

  // The way that holds the key, unless none does or another key has the same first word.
  size_t LikelyWayOf(const Key& key) const {
    size_t likely = 0;
    for (size_t way = 1; way < kWays; ++way) {
      const bool matches = mixed_[way].load(std::memory_order_relaxed) == key.mixed;
      likely = std::max(likely, way * static_cast<size_t>(matches));
    }
    return likely;
  }

  // Returns the way to overwrite: an empty one, or else the one of lowest worth.
  size_t ChooseVictim();
  void Write(size_t way, const Key& key, Proof proof) {
    mixed_[way].store(key.mixed, std::memory_order_release);
    rests_[way].store(key.rest, std::memory_order_release);
    proofs_[way].store(proof, std::memory_order_release);
  }

  void Lock();

  std::array<std::atomic<uint64_t>, kWays> mixed_;
  std::array<std::atomic<uint64_t>, kWays> rests_;
  std::array<std::atomic<Proof>, kWays> proofs_;
  SequenceLock lock_;
};
static_assert(sizeof(Bucket) == 64);

}  // namespace pegbox::boxes
