// What one search has proven about the boards that it has met.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/pages.h"
#include "pegs/board.h"

namespace pegbox::pegs {

// A board's score, or a number that its score does not exceed.
struct Proof {
  int32_t value;
  bool is_exact;
};

// A hash table that keeps each board whole, and forgets the boards with the fewest pegs first. It
// starts small, so that an easy search touches little memory. For one thread.
class Transpositions {
 public:
  // Takes at most `max_bytes`, or one bucket if that is more.
  explicit Transpositions(size_t max_bytes);

  std::optional<Proof> Find(Board board) const;
  void Store(Board board, Proof proof);

 private:
  static constexpr int kWays = 5;

  // One cache line. A tag is [ pegs + 1 ][ the board's mask: 40 bits ][ is_exact ], or 0 if unused.
  struct alignas(64) Bucket {
    std::array<uint64_t, kWays> tags;
    std::array<int32_t, kWays> values;
  };
  static_assert(sizeof(Bucket) == 64);

  Bucket& BucketOf(Board board) const;
  void Restart(size_t buckets);

  size_t max_buckets_;
  size_t buckets_ = 0;
  size_t stored_ = 0;
  Pages pages_;
};

}  // namespace pegbox::pegs
