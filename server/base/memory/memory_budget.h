// Lets the parts of one search draw on one MemoryAccount.
#pragma once

#include <cstddef>

#include "server/base/memory/memory_account.h"

namespace pegbox {

// Thrown by work that cannot do without the memory that it was refused.
struct OutOfMemory {};

// A cap of `max_bytes` on the sum of several sub-accounts, whose total is charged to `account`. If
// `account` is null, only the cap applies. Not thread-safe.
class MemoryBudget {
 public:
  MemoryBudget(size_t max_bytes, MemoryAccount* account)
      : max_bytes_(max_bytes), account_(account) {}
  MemoryBudget(const MemoryBudget&) = delete;
  MemoryBudget& operator=(const MemoryBudget&) = delete;

  size_t max_bytes() const { return max_bytes_; }
  size_t used_bytes() const { return used_bytes_; }

  // The sub-account of one part of the search. Its destructor releases its bytes.
  class Account final : public MemoryAccount {
   public:
    explicit Account(MemoryBudget& budget) : budget_(budget) {}
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account() override { TryResize(0); }

    bool TryResize(size_t bytes) override {
      if (bytes == bytes_) return true;
      const size_t total = budget_.used_bytes_ - bytes_ + bytes;
      if (total > budget_.max_bytes_) return false;
      if (budget_.account_ != nullptr && !budget_.account_->TryResize(total)) return false;
      budget_.used_bytes_ = total;
      bytes_ = bytes;
      return true;
    }

    // The same, but a refusal throws OutOfMemory.
    void Resize(size_t bytes) {
      if (!TryResize(bytes)) throw OutOfMemory();
    }

   private:
    MemoryBudget& budget_;
    size_t bytes_ = 0;
  };

 private:
  const size_t max_bytes_;
  MemoryAccount* const account_;
  size_t used_bytes_ = 0;
};

}  // namespace pegbox
