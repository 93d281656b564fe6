#include "server/base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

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

}  // namespace

Pages::Pages(size_t bytes) {
  if (bytes > 0) start_ = {bytes < kHugePage ? Map(bytes) : MapHuge(bytes), Unmap{bytes}};
}

void Pages::Unmap::operator()(void* start) const { munmap(start, bytes); }

}  // namespace pegbox
