// Maps the bits of a board to other bits, a byte at a time.
#pragma once

#include <array>
#include <cstdint>

#include "server/games/pegs/rules/board.h"

namespace pegbox::pegs {

// Uses one look-up table for each byte of the first `kBits` bits.
template <int kBits>
class BasicBitMap {
 public:
  static constexpr int kInputBits = kBits;
  using Images = std::array<uint64_t, kMaxCells>;

  BasicBitMap() = default;
  // Bit i contributes if_set[i] to the result when it is 1, and if_clear[i] when it is 0.
  explicit BasicBitMap(const Images& if_set, const Images& if_clear = {}) {
    for (int bit = 0; bit < kBits; ++bit) {
      auto& table = tables_[bit / 8];
      const int known = 1 << bit % 8;
      for (int byte = 0; byte < known; ++byte) {
        table[known + byte] = table[byte] | if_set[bit];
        table[byte] |= if_clear[bit];
      }
    }
  }

  // The union of the contributions.
  uint64_t operator()(uint64_t bits) const {
    uint64_t image = 0;
    for (const auto& table : tables_) {
      image |= table[bits & 0xff];
      bits >>= 8;
    }
    return image;
  }

 private:
  std::array<std::array<uint64_t, 256>, kBits / 8> tables_{};
};

using BitMap = BasicBitMap<kMaxCells>;
// Quicker, and enough for any shape that has a table.
using ShortBitMap = BasicBitMap<40>;

}  // namespace pegbox::pegs
