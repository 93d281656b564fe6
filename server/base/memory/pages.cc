#include "server/base/memory/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <new>
#include <thread>
#include <utility>
#include <vector>

namespace pegbox {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

char* Map(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  return static_cast<char*>(start);
}

// The kernel backs only aligned ranges with huge pages, so map one more and trim both ends.
char* MapHuge(size_t bytes) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  const size_t kept = (bytes + page - 1) / page * page;
  char* const mapped = Map(kept + kHugePage);
  const size_t lead = -reinterpret_cast<uintptr_t>(mapped) % kHugePage;
  if (lead > 0) munmap(mapped, lead);
  munmap(mapped + lead + kept, kHugePage - lead);
  madvise(mapped + lead, kept, MADV_HUGEPAGE);  // Advice: small pages work too.
  return mapped + lead;
}

// Huge pages that are resident and zeroed. Thread-safe, and never destroyed.
class SparePages {
 public:
  SparePages() {
    pages_.reserve(kCount);
    std::thread([this] { Refill(); }).detach();
  }

  // Null if there is none.
  char* Take() {
    const std::lock_guard lock(mutex_);
    if (pages_.empty()) return nullptr;
    char* const page = pages_.back();
    pages_.pop_back();
    taken_.notify_one();
    return page;
  }

  // Keeps the page, or unmaps it if there are enough.
  void Give(char* page) {
    std::unique_lock lock(mutex_);
    const bool is_wanted = pages_.size() + being_zeroed_ < kCount;
    being_zeroed_ += is_wanted ? 1 : 0;
    lock.unlock();
    if (!is_wanted) return void(munmap(page, kHugePage));
    std::memset(page, 0, kHugePage);
    lock.lock();
    --being_zeroed_;
    pages_.push_back(page);
  }

 private:
  static constexpr size_t kCount = 2;
  // Lets the call that took a page finish first, since touching the next one would slow it down.
  static constexpr std::chrono::milliseconds kPause{20};

  [[noreturn]] void Refill() {
    while (true) {
      {
        std::unique_lock lock(mutex_);
        taken_.wait(lock, [this] { return pages_.size() < kCount; });
      }
      std::this_thread::sleep_for(kPause);
      try {
        Give(MapHuge(kHugePage));
      } catch (const std::bad_alloc&) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable taken_;
  std::vector<char*> pages_;
  size_t being_zeroed_ = 0;
};

std::atomic<SparePages*> spare_pages = nullptr;

// Null unless blocks of this size are kept.
SparePages* SparesFor(size_t bytes) { return bytes == kHugePage ? spare_pages.load() : nullptr; }

}  // namespace

Pages::Pages(size_t bytes) {
  if (bytes == 0) return;
  SparePages* const spares = SparesFor(bytes);
  char* start = spares != nullptr ? spares->Take() : nullptr;
  if (start == nullptr) start = bytes < kHugePage ? Map(bytes) : MapHuge(bytes);
  start_ = {start, Unmap{bytes}};
}

void Pages::Unmap::operator()(void* start) const {
  if (SparePages* const spares = SparesFor(bytes)) return spares->Give(static_cast<char*>(start));
  munmap(start, bytes);
}

void* PageArena::do_allocate(size_t bytes, size_t alignment) {
  // Below the size of a huge page, so that only what has been handed out becomes resident.
  constexpr size_t kBlockBytes = kHugePage / 2;
  if (std::align(alignment, bytes, next_, room_) == nullptr) {
    room_ = std::max(bytes, kBlockBytes);
    next_ = blocks_.emplace_back(room_).As<void>();
  }
  room_ -= bytes;
  used_bytes_ += bytes;
  return std::exchange(next_, static_cast<char*>(next_) + bytes);
}

void KeepSparePages() {
  static auto* const spares = new SparePages;
  spare_pages = spares;
}

}  // namespace pegbox
