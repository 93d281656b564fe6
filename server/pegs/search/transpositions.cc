#include "pegs/search/transpositions.h"

#include <algorithm>

namespace pegbox::pegs {
namespace {

constexpr size_t kFirstBuckets = 256;
constexpr size_t kGrowth = 8;

uint64_t TagOf(Board board) {
  return (static_cast<uint64_t>(board.peg_count() + 1) << kMaxCells | board.pegs) << 1;
}

}  // namespace

Transpositions::Transpositions(size_t max_bytes)
    : max_buckets_(std::clamp<size_t>(max_bytes / sizeof(Bucket), 1, UINT32_MAX)) {
  Restart(kFirstBuckets);
}

// Growing forgets everything, which costs a fraction of the work that fills the larger table. In
// return two tables never exist at once, and no copying delays a checkpoint.
void Transpositions::Restart(size_t buckets) {
  pages_ = {};
  buckets_ = std::min(buckets, max_buckets_);
  pages_ = Pages(buckets_ * sizeof(Bucket));
  stored_ = 0;
}

Transpositions::Bucket& Transpositions::BucketOf(Board board) const {
  const uint64_t hash = board.pegs * 0x9e3779b97f4a7c15 >> 32;
  return pages_.As<Bucket>()[hash * buckets_ >> 32];
}

std::optional<Proof> Transpositions::Find(Board board) const {
  const Bucket& bucket = BucketOf(board);
  const uint64_t tag = TagOf(board);
  for (int way = 0; way < kWays; ++way) {
    if ((bucket.tags[way] ^ tag) <= 1) return Proof{bucket.values[way], bucket.tags[way] != tag};
  }
  return std::nullopt;
}

void Transpositions::Store(Board board, Proof proof) {
  if (stored_ > buckets_ * kWays && buckets_ < max_buckets_) Restart(buckets_ * kGrowth);
  Bucket& bucket = BucketOf(board);
  const uint64_t tag = TagOf(board);
  auto* slot = std::ranges::find_if(bucket.tags, [&](uint64_t held) { return (held ^ tag) <= 1; });
  if (slot == bucket.tags.end()) {
    slot = std::ranges::min_element(bucket.tags);
    ++stored_;
  }
  *slot = tag | (proof.is_exact ? 1 : 0);
  bucket.values[slot - bucket.tags.begin()] = proof.value;
}

}  // namespace pegbox::pegs
