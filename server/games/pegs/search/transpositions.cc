#include "server/games/pegs/search/transpositions.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

namespace pegbox::pegs {
namespace {

constexpr size_t kMaxFirstBuckets = 512;
constexpr int kDoublingsAtOnce = 3;
constexpr size_t kGrowth = 1 << kDoublingsAtOnce;
constexpr size_t kBucketsInStep = 2048;

// Each request for memory restarts the search, which costs little once in this many stores.
constexpr size_t kStoresBetweenRequests = 16384;

uint64_t TagOf(Board board) {
  return (static_cast<uint64_t>(board.peg_count() + 1) << kMaxCells | board.pegs) << 1;
}

Board BoardOf(uint64_t tag) { return {tag >> 1 & ((uint64_t{1} << kMaxCells) - 1)}; }

int DoublingsUpTo(size_t buckets) {
  int doublings = 0;
  while (buckets >> doublings > kMaxFirstBuckets) doublings += kDoublingsAtOnce;
  return doublings;
}

}  // namespace

// The largest table leaves room for the one before it, which it is filled from.
Transpositions::Transpositions(size_t max_bytes, MemoryAccount* account)
    : account_(account),
      max_buckets_(
          std::clamp<size_t>(max_bytes / sizeof(Bucket) * kGrowth / (kGrowth + 1), 1, UINT32_MAX)),
      first_doublings_(DoublingsUpTo(max_buckets_)),
      doublings_left_(first_doublings_),
      table_(max_buckets_ >> doublings_left_),
      grow_after_(table_.buckets * kLoad) {}

std::optional<Proof> Transpositions::Find(Board board) const {
  const Bucket& bucket = table_.BucketOf(board);
  const uint64_t tag = TagOf(board);
  const uint32_t version = bucket.lock.Version();
  for (int way = 0; way < kWays; ++way) {
    const uint64_t held = bucket.tags[way].load(std::memory_order_acquire);
    if ((held ^ tag) > 1) continue;
    const int32_t value = bucket.values[way].load(std::memory_order_acquire);
    if (!bucket.lock.StillAt(version)) break;
    return Proof{value, held != tag};
  }
  return std::nullopt;
}

void Transpositions::Bucket::Store(Board board, Proof proof) {
  if (!lock.TryLock()) return;
  const uint64_t tag = TagOf(board);
  auto* slot = std::ranges::find_if(tags, [&](uint64_t held) { return (held ^ tag) <= 1; });
  // An exact score never changes, and no ceiling is below it.
  assert(slot == tags.end() || *slot % 2 == 0 ||
         (proof.is_exact ? proof.value == values[slot - tags.begin()]
                         : proof.value >= values[slot - tags.begin()]));
  // Another thread may have proven more meanwhile.
  if (slot == tags.end() || proof.is_exact || proof.value < values[slot - tags.begin()]) {
    if (slot == tags.end()) slot = std::min_element(tags.begin(), tags.end());
    slot->store(tag | (proof.is_exact ? 1 : 0), std::memory_order_release);
    values[slot - tags.begin()].store(proof.value, std::memory_order_release);
  }
  lock.Unlock();
}

void Transpositions::TryGrow(Worker& worker) {
  assert(doublings_left_ > 0);
  const int doublings = doublings_left_ - kDoublingsAtOnce;
  if (account_ != nullptr && !account_->TryResize(BytesToHold(doublings))) {
    grow_after_ = stores_ + kStoresBetweenRequests;
    return;
  }
  Resize(doublings, worker);
}

void Transpositions::Shrink() {
  assert(account_ != nullptr && doublings_left_ < first_doublings_);
  Worker uninterrupted;
  stores_ = 0;
  Resize(doublings_left_ + kDoublingsAtOnce, uninterrupted);
  account_->TryResize(BytesToHold(doublings_left_));
}

// Room for the next smaller table too, so that neither growing nor shrinking needs any more.
size_t Transpositions::BytesToHold(int doublings) const {
  if (doublings == first_doublings_) return 0;
  const size_t buckets = max_buckets_ >> doublings;
  return (buckets + buckets / kGrowth) * sizeof(Bucket);
}

void Transpositions::Resize(int doublings, Worker& worker) {
  const Table before = std::exchange(table_, Table(max_buckets_ >> doublings));
  doublings_left_ = doublings;
  grow_after_ = table_.buckets * kLoad;
  const std::span old(before.pages.As<const Bucket>(), before.buckets);
  ShareSteps(worker, (old.size() + kBucketsInStep - 1) / kBucketsInStep, [&](size_t step) {
    const std::span rest = old.subspan(step * kBucketsInStep);
    for (const Bucket& bucket : rest.first(std::min(rest.size(), kBucketsInStep))) {
      for (int way = 0; way < kWays; ++way) {
        const uint64_t tag = bucket.tags[way];
        if (tag != 0) Store(BoardOf(tag), {bucket.values[way], tag % 2 != 0});
      }
    }
  });
}

}  // namespace pegbox::pegs
