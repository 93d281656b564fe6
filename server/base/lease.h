// A scope guard for something held, such as a claim to load a table.
#pragma once

#include <functional>
#include <utility>

namespace pegbox {

// Calls `give_back` when it is destroyed or assigned to. It must not outlive whoever granted it.
class Lease {
 public:
  Lease() = default;
  explicit Lease(std::function<void()> give_back) : give_back_(std::move(give_back)) {}
  Lease(Lease&& other) noexcept { give_back_.swap(other.give_back_); }
  Lease& operator=(Lease other) noexcept {
    give_back_.swap(other.give_back_);
    return *this;
  }
  ~Lease() {
    if (give_back_) give_back_();
  }

 private:
  std::function<void()> give_back_;
};

}  // namespace pegbox
