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

// Hands out memory from Pages of its own, and takes none back until it is destroyed. A search's
// many small blocks would otherwise stay resident in the heap long after the search had freed them.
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

// On a virtual machine the first touch of a huge page can take ten times as long as filling it with
// a hex19 table. From this call on, the process keeps two such pages resident for the next Pages of
// exactly 2 MiB. It reuses freed ones, and otherwise touches new ones on a thread of its own.
void KeepSparePages();

}  // namespace pegbox
