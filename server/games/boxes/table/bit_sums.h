// Moves the bits of a mask to new places, a byte at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pegbox::boxes {

// A function from a mask to the sum of the weights of its bits. With weights that are distinct
// powers of two, it permutes the bits.
template <typename Sum>
class BitSums {
 public:
  BitSums() = default;
  explicit BitSums(std::vector<Sum> weights) : by_byte_((weights.size() + 7) / 8) {
    weights.resize(by_byte_.size() * 8);
    for (size_t byte = 0; byte < by_byte_.size(); ++byte) {
      auto& sums = by_byte_[byte];
      for (unsigned bits = 1; bits < 256; ++bits) {
        sums[bits] = sums[bits & (bits - 1)] + weights[byte * 8 + std::countr_zero(bits)];
      }
    }
  }

  Sum operator()(uint64_t mask) const {
    Sum sum = 0;
    for (const auto& sums : by_byte_) {
      sum += sums[mask & 255];
      mask >>= 8;
    }
    return sum;
  }

 private:
  std::vector<std::array<Sum, 256>> by_byte_;
};

}  // namespace pegbox::boxes
