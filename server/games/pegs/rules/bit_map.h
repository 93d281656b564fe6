// Maps the bits of a board to other bits, a byte at a time.
#pragma once

#include <array>
#include <cstdint>

#include "server/games/pegs/rules/board.h"

namespace pegbox::pegs {

class BitMap {
 public:
  using Images = std::array<uint64_t, kMaxCells>;

  BitMap() = default;
  // Bit i contributes if_set[i] to the result when it is 1, and if_clear[i] when it is 0.
  explicit BitMap(const Images& if_set, const Images& if_clear = {}) {
    for (int bit = 0; bit < kMaxCells; ++bit) {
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
  std::array<std::array<uint64_t, 256>, kMaxCells / 8> tables_{};
};

}  // namespace pegbox::pegs
