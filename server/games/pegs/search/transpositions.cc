#include "server/games/pegs/search/transpositions.h"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

#include "server/games/pegs/rules/reduced_rules.h"

namespace pegbox::pegs {
namespace {

constexpr size_t kMaxFirstBuckets = 512;
constexpr int kDoublingsAtOnce = 3;
constexpr size_t kGrowth = 1 << kDoublingsAtOnce;
constexpr size_t kBucketsInStep = 2048;

// Each request for memory restarts the search, which costs little once in this many stores.
constexpr size_t kStoresBetweenRequests = 16384;

int32_t Pack(Proof proof) {
  return 2 * std::max(proof.value, kBelowEveryScore) + (proof.is_exact ? 1 : 0);
}

Proof Unpack(int32_t packed) {
  return {ScoreIfReachable(packed >> 1).value_or(kUnreachable), (packed & 1) != 0};
}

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
  const uint32_t version = bucket.lock.Version();
  for (int way = 0; way < kWays && board.pegs != 0; ++way) {
    if (bucket.masks[way].load(std::memory_order_acquire) != board.pegs) continue;
    const int32_t packed = bucket.proofs[way].load(std::memory_order_acquire);
    if (!bucket.lock.StillAt(version)) break;
    return Unpack(packed);
  }
  return std::nullopt;
}

void Transpositions::Bucket::Store(Board board, Proof proof) {
  if (board.pegs == 0 || !lock.TryLock()) return;
  auto* slot = std::find(masks.begin(), masks.end(), board.pegs);
  bool is_news = true;
  if (slot == masks.end()) {
    slot = std::ranges::min_element(masks, {}, [](uint64_t mask) { return std::popcount(mask); });
  } else {
    const Proof held = Unpack(proofs[slot - masks.begin()]);
    // An exact score never changes, and no ceiling is below it.
    assert(!held.is_exact ||
           (proof.is_exact ? proof.value == held.value : proof.value >= held.value));
    // Another thread may have proven more meanwhile.
    is_news = proof.is_exact || proof.value < held.value;
  }
  if (is_news) {
    slot->store(board.pegs, std::memory_order_release);
    proofs[slot - masks.begin()].store(Pack(proof), std::memory_order_release);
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
        Store({bucket.masks[way]}, Unpack(bucket.proofs[way]));
      }
    }
  });
}

}  // namespace pegbox::pegs
