// Under the classic rule: the chains and loops that touch nothing else. Only their lengths matter.
#pragma once

#include <cassert>
#include <cstdint>

#include "server/games/boxes/rules/grid.h"

namespace pegbox::boxes {

// A chain of one or two boxes is short: whoever opens it can leave no way to hand it back.
inline constexpr int kLongChain = 3;
// The boxes that a double-deal hands back to keep control: see Payoff.
inline constexpr int kChainFee = 2;
inline constexpr int kLoopFee = 4;

// A multiset of loose chains and loops, reduced to the fewest parts that give every position the
// same margin:
//
// - Two equal short chains leave the game. When one player opens one, the other takes it and opens
//   its twin, so either can keep them from changing the margin.
// - Chains of a and b boxes, both 4 or more, become one of a + b - 4; and loops of 8 or more become
//   one of a + b - 8. docs/methods.md has the argument.
//
// So one word describes them:
//
//   | long loop | long chain | loops of 6 | loops of 4 | chains of 3 | chain of 2 | chain of 1 |
//   |  length   |   length   |   count    |   count    |    count    |    0, 1    |    0, 1    |
//   32          25           18           13           8             2            1            0
class LooseParts {
 public:
  void AddChain(int length) {
    assert(length >= 1 && length <= kMaxBoxes);
    // Chains come loose at most moves of a search, so nothing here branches.
    const uint32_t if_short = length < kLongChain ? length : 0;
    const int merged = Get(kChainLength) != 0 ? 2 * kChainFee : 0;
    const int longer = length > kLongChain ? length - merged : 0;
    const int threes = length == kLongChain ? 1 : 0;
    boxes_ += static_cast<int>(if_short - 2 * (code_ & if_short));
    code_ ^= if_short;
    Add(kThreeChains, threes, threes * kLongChain);
    Add(kChainLength, longer, longer);
  }

  // A grid has no odd loop.
  void AddLoop(int length) {
    assert(length >= 4 && length % 2 == 0 && length <= kMaxBoxes);
    if (length < 2 * kLoopFee) return Add(length == 4 ? kFourLoops : kSixLoops, 1, length);
    const int more = length - (Get(kLoopLength) != 0 ? 2 * kLoopFee : 0);
    Add(kLoopLength, more, more);
  }

  // These take a length that one of the three functions below gave.
  void RemoveChain(int length) {
    if (length < kLongChain) return AddChain(length);
    length == kLongChain ? Add(kThreeChains, -1, -length) : Add(kChainLength, -length, -length);
  }
  void RemoveLoop(int length) {
    if (length < 2 * kLoopFee) return Add(length == 4 ? kFourLoops : kSixLoops, -1, -length);
    Add(kLoopLength, -length, -length);
  }

  int boxes() const { return boxes_; }

  // The lengths of the only parts worth opening, or 0 where there is none. Within each kind a box
  // more changes the margin by at most one, so opening the shortest is never worse.
  int ShortestShortChain() const { return (code_ & 1) != 0 ? 1 : static_cast<int>(code_ & 2); }
  int ShortestLongChain() const { return Get(kThreeChains) != 0 ? kLongChain : Get(kChainLength); }
  int ShortestLoop() const {
    if (Get(kFourLoops) != 0) return 4;
    return Get(kSixLoops) != 0 ? 6 : Get(kLoopLength);
  }

  int LongChains() const { return Get(kThreeChains) + (Get(kChainLength) != 0 ? 1 : 0); }
  int Loops() const { return Get(kFourLoops) + Get(kSixLoops) + (Get(kLoopLength) != 0 ? 1 : 0); }

  // When these parts are the whole game and none is short: the controlled value, which is the lead
  // of a player who hands back the end of every part but the last. It is the least that they get,
  // and from two up it is exact (Berlekamp and Scott; see Buzzard and Ciere).
  int ControlledValue() const {
    const int paying_for_all = boxes_ - 2 * (kChainFee * LongChains() + kLoopFee * Loops());
    if (LongChains() == 0) return Loops() == 0 ? 0 : paying_for_all + 8;
    return paying_for_all + (Loops() != 0 && Get(kChainLength) == 0 ? 6 : 4);
  }

  // The word drawn above, which identifies the reduced parts exactly.
  uint32_t Code() const { return code_; }

 private:
  struct Field {
    int shift;
    int bits;
  };
  // Each is wide enough for kMaxBoxes boxes.
  static constexpr Field kThreeChains = {2, 6};
  static constexpr Field kFourLoops = {8, 5};
  static constexpr Field kSixLoops = {13, 5};
  static constexpr Field kChainLength = {18, 7};
  static constexpr Field kLoopLength = {25, 7};

  int Get(Field field) const {
    return static_cast<int>(code_ >> field.shift) & ((1 << field.bits) - 1);
  }
  void Add(Field field, int amount, int boxes) {
    assert(Get(field) + amount >= 0 && Get(field) + amount < 1 << field.bits);
    code_ += static_cast<uint32_t>(amount) << field.shift;
    boxes_ += boxes;
  }

  uint32_t code_ = 0;
  int boxes_ = 0;
};

}  // namespace pegbox::boxes
