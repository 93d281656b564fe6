// What a jump over each cell scores.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "server/games/pegs/rules/board.h"

namespace pegbox::pegs {

inline constexpr int32_t kMaxWeight = 10'000'000;

// A list of at most kMaxCells weights, each at most kMaxWeight in size. A small value type.
class Weights {
 public:
  // Throws an Error of kInvalidArgument, already placed at "weights" or "weights[3]".
  explicit Weights(std::span<const int32_t> values);

  // Every weight is 1.
  static Weights Unit(int count);

  int size() const { return size_; }
  std::span<const int32_t> values() const { return std::span(values_).first(size_); }
  int32_t operator[](Cell cell) const { return values_[Index(cell)]; }

  bool operator==(const Weights&) const = default;

 private:
  Weights() = default;

  std::array<int32_t, kMaxCells> values_{};
  int size_ = 0;
};

}  // namespace pegbox::pegs
