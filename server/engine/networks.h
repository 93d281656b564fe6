// The neural networks that estimate Dots and Boxes positions, one for each rule.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {
class Network;
}  // namespace pegbox::boxes

namespace pegbox::engine {

// Loads each network on first use, so that a command which needs none starts quickly. Thread-safe.
class Networks {
 public:
  // The folder has classic.weights and alternating.weights.
  explicit Networks(std::optional<std::string> folder);
  ~Networks();

  // Null when there is no folder. A file that cannot be used is an Error of kUnavailable that names
  // it.
  const boxes::Network* Of(boxes::Rules rules);

 private:
  const std::optional<std::string> folder_;
  std::mutex mutex_;
  std::array<std::unique_ptr<boxes::Network>, 2> by_rules_;
};

}  // namespace pegbox::engine
