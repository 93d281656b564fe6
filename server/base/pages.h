// Memory for tables, taken straight from the kernel.
#pragma once

#include <cstddef>
#include <memory>

namespace pegbox {

// Owns zeroed, page-aligned memory. A page becomes resident when it is first written, and all of
// them go back to the kernel on destruction, so resident memory follows the engine's accounts.
// Blocks of 2 MiB and more ask for huge pages.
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

}  // namespace pegbox
