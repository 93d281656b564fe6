// The neural networks that estimate Dots and Boxes positions, one for each rule.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/engine/options.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {
class Network;
}  // namespace pegbox::boxes

namespace pegbox::engine {

// Loads each network on first use, so that a command which needs none starts quickly. Thread-safe.
class Networks {
 public:
  // A folder has classic.weights and alternating.weights. The user's own may have only one of them,
  // and is loaded now; a fault in it is an Error of kInvalidArgument.
  explicit Networks(const Options& options);
  ~Networks();

  // The user's own network for the rule, or else the shipped one, or else null. A shipped file that
  // cannot be used is an Error of kUnavailable that names it.
  const boxes::Network* Of(boxes::Rules rules);
  // The files of the user's own that are in use.
  const std::vector<std::string>& own_files() const { return own_files_; }

 private:
  const std::optional<std::string> folder_;
  std::vector<std::string> own_files_;
  std::mutex mutex_;
  std::array<std::unique_ptr<boxes::Network>, 2> by_rules_;
};

}  // namespace pegbox::engine
