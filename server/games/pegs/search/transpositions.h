// The transposition table: what one search has proven about the boards that it has met.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "server/base/memory/memory_account.h"
#include "server/base/memory/pages.h"
#include "server/base/sequence_lock.h"
#include "server/base/worker.h"
#include "server/games/pegs/rules/board.h"

namespace pegbox::pegs {

// A board's exact score, or an upper bound on the score.
struct Proof {
  int32_t value;
  bool is_exact;
};

// A hash table that keeps each board whole, and forgets the boards with the fewest pegs first. It
// starts small, so that an easy search touches little memory. Thread-safe, but for resizing.
class Transpositions {
 public:
  // Takes at most `max_bytes`, also while it grows, or one bucket if that is more. Every size but
  // the first, which is at most 32 KiB, is asked of `account` if there is one.
  explicit Transpositions(size_t max_bytes, MemoryAccount* account = nullptr);

  // A thread that meets another's write finds nothing, or stores nothing.
  std::optional<Proof> Find(Board board) const;
  void Store(Board board, Proof proof) { table_.BucketOf(board).Store(board, proof); }
  void Prefetch(Board board) const { __builtin_prefetch(&table_.BucketOf(board)); }

  // Threads report their stores in bulk, since a count of each would make them wait for each other.
  void CountStores(size_t count) { stores_.fetch_add(count, std::memory_order_relaxed); }
  bool ShouldGrow() const {
    return doublings_left_ > 0 && stores_.load(std::memory_order_relaxed) > grow_after_;
  }

  // No other thread may be using the table during these two.
  // If the account refuses, ShouldGrow() is false for a while. If a checkpoint throws, some entries
  // are forgotten.
  void TryGrow(Worker& worker);
  // Goes back one size, and keeps the boards with the most pegs.
  void Shrink();

 private:
  static constexpr int kWays = 5;
  static constexpr size_t kLoad = 3;

  // One cache line. A mask is 0 if unused, so the empty board is never kept.
  struct alignas(64) Bucket {
    std::array<std::atomic<uint64_t>, kWays> masks;
    std::array<std::atomic<int32_t>, kWays> proofs;  // See Pack().
    SequenceLock lock;

    void Store(Board board, Proof proof);
  };
  static_assert(sizeof(Bucket) == 64);

  struct Table {
    explicit Table(size_t count) : buckets(count), pages(count * sizeof(Bucket)) {}

    Bucket& BucketOf(Board board) const {
      const uint64_t hash = Hash(board) >> 32;
      return pages.As<Bucket>()[hash * buckets >> 32];
    }

    size_t buckets;
    Pages pages;
  };

  // What to hold in the account for the table of `max_buckets_ >> doublings`.
  size_t BytesToHold(int doublings) const;
  void Resize(int doublings, Worker& worker);

  MemoryAccount* account_;
  size_t max_buckets_;
  int first_doublings_;
  int doublings_left_;
  Table table_;
  size_t grow_after_;  // Stores.
  std::atomic<size_t> stores_ = 0;
};

}  // namespace pegbox::pegs
