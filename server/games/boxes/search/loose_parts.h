// Under the classic rule: the chains and loops that touch nothing else. Only their lengths matter.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "server/games/boxes/search/graph.h"

namespace pegbox::boxes {

// A chain of one or two boxes is short: whoever opens it can leave no way to hand it back.
inline constexpr int kLongChain = 3;
inline constexpr int kChainFee = 2;
inline constexpr int kLoopFee = 4;

class LooseParts {
 public:
  // Two equal short chains leave the game: when one player opens one, the other takes it and opens
  // its twin, so either can keep them from changing the margin.
  void AddChain(int length) {
    assert(length >= 1 && length < Graph::kMaxEdges);
    const uint64_t bit = uint64_t{1} << length;
    if (length < kLongChain) {
      chains_ ^= bit;
      boxes_ += (chains_ & bit) == 0 ? -length : length;
      return;
    }
    boxes_ += length;
    chains_ |= bit;
    product_ *= kPrimes.chain[length];
    controlled_ += length - 2 * kChainFee;
  }

  void AddLoop(int length) {
    assert(length >= 4 && length % 2 == 0 && length <= Graph::kMaxEdges);
    boxes_ += length;
    loops_ |= uint64_t{1} << length / 2;
    product_ *= kPrimes.loop[length];
    controlled_ += length - 2 * kLoopFee;
  }

  void RemoveChain(int length) {
    assert((chains_ >> length & 1) != 0);
    boxes_ -= length;
    if (length >= kLongChain) {
      controlled_ -= length - 2 * kChainFee;
      if (StillHas(kPrimes.chain[length])) return;
    }
    chains_ ^= uint64_t{1} << length;
  }

  void RemoveLoop(int length) {
    assert((loops_ >> length / 2 & 1) != 0);
    boxes_ -= length;
    controlled_ -= length - 2 * kLoopFee;
    if (!StillHas(kPrimes.loop[length])) loops_ ^= uint64_t{1} << length / 2;
  }

  int boxes() const { return boxes_; }

  // The lengths of the only parts worth opening, or 0 where there is none. Within each kind a box
  // more changes the margin by at most one, so opening the shortest is never worse.
  int ShortestShortChain() const { return Shortest(chains_ & kShortChains); }
  int ShortestLongChain() const { return Shortest(chains_ & ~kShortChains); }
  int ShortestLoop() const { return 2 * Shortest(loops_); }

  // When these parts are the whole game and none is short: the lead of a player who hands back the
  // end of every part but the last. It is the least that they get, and from two up it is exact
  // (Berlekamp and Scott; see Buzzard and Ciere).
  int ControlledValue() const {
    if (chains_ == 0) return loops_ == 0 ? 0 : controlled_ + 8;
    return controlled_ + (loops_ != 0 && chains_ == 1U << kLongChain ? 6 : 4);
  }

  // Different for different parts, and below 2^kCodeBits.
  uint64_t Code() const { return product_ << 2 | (chains_ & kShortChains) >> 1; }
  static constexpr int kCodeBits = 64 - kContextBits;

 private:
  static constexpr uint64_t kShortChains = 0b110;

  // A prime for each length, the smallest for the parts with the fewest edges.
  struct Primes {
    std::array<uint16_t, Graph::kMaxEdges + 1> chain{};
    std::array<uint16_t, Graph::kMaxEdges + 1> loop{};
    uint64_t largest_product = 0;

    constexpr Primes();
  };
  static const Primes kPrimes;

  static int Shortest(uint64_t lengths) { return lengths == 0 ? 0 : std::countr_zero(lengths); }

  // Takes one factor out, and says whether another is left.
  bool StillHas(uint64_t prime) {
    assert(product_ % prime == 0);
    product_ /= prime;
    return product_ % prime == 0;
  }

  uint64_t product_ = 1;  // Of a prime for each long chain and each loop.
  uint64_t chains_ = 0;   // Bit n: there is a chain of n boxes.
  uint64_t loops_ = 0;    // Bit n: there is a loop of 2n boxes. A grid has no odd loop.
  int boxes_ = 0;
  int controlled_ = 0;
};

}  // namespace pegbox::boxes
