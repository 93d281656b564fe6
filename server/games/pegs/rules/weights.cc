#include "server/games/pegs/rules/weights.h"

#include <algorithm>

#include "server/base/error.h"

namespace pegbox::pegs {

Weights::Weights(std::span<const int32_t> values) {
  if (values.size() > kMaxCells) {
    throw InvalidArgument("weights: found {}, but a shape has at most {} cells", values.size(),
                          kMaxCells);
  }
  for (const int32_t value : values) {
    if (value < -kMaxWeight || value > kMaxWeight) {
      throw InvalidArgument("weights[{}]: {} is out of range (a weight is from {} to {})", size_,
                            value, -kMaxWeight, kMaxWeight);
    }
    values_[size_++] = value;
  }
}

Weights Weights::Unit(int count) {
  Weights weights;
  weights.size_ = count;
  std::fill_n(weights.values_.begin(), count, 1);
  return weights;
}

}  // namespace pegbox::pegs
