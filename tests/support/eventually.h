// Waits for another thread or process, and fails rather than hangs.
#pragma once

#include <chrono>
#include <stdexcept>
#include <thread>

namespace pegbox::testing {

// Far longer than any step of a test takes, even under a sanitizer on a busy machine.
inline constexpr std::chrono::seconds kPatience(60);

// Returns once `condition` is true. If it never is, the exception fails the test.
template <typename Condition>
void Eventually(Condition condition) {
  const auto end = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) {
      throw std::runtime_error("gave up waiting for a condition");
    }
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

}  // namespace pegbox::testing
