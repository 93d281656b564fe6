// Memory for tables, taken straight from the kernel.
#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <vector>

namespace pegbox {

// Owns zeroed, page-aligned memory. Blocks of 2 MiB and more ask for huge pages. A page becomes
// resident when it is first written, and goes back to the kernel on destruction (but see
// KeepSparePages), so resident memory follows the engine's accounts.
class Pages {
 public:
  Pages() = default;
  // Throws std::bad_alloc when the kernel refuses.
  explicit Pages(size_t bytes);

  template <typename T>
  T* As() const {
    return static_cast<T*>(start_.get());
  }
  size_t bytes() const { return start_ ? start_.get_deleter().bytes : 0; }

 private:
  struct Unmap {
    size_t bytes;
    void operator()(void* start) const;
  };
  std::unique_ptr<void, Unmap> start_{nullptr, Unmap{0}};
};

// A bump allocator over Pages, which frees nothing until it is destroyed. On the ordinary heap, a
// search's many small blocks would stay resident long after the search had freed them.
class PageArena final : public std::pmr::memory_resource {
 public:
  size_t used_bytes() const { return used_bytes_; }

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* /*start*/, size_t /*bytes*/, size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::vector<Pages> blocks_;
  void* next_ = nullptr;
  size_t room_ = 0;  // In the last block, from `next_` on.
  size_t used_bytes_ = 0;
};

// From this call on, the process keeps two pre-faulted huge pages for the next Pages of exactly 2
// MiB. It reuses freed ones, and otherwise faults new ones in on a background thread. On a virtual
// machine, that first fault can take ten times as long as filling the page with a hex19 table.
void KeepSparePages();

}  // namespace pegbox
