#include "server/engine/networks.h"

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/games/boxes/network/network.h"

namespace pegbox::engine {

Networks::Networks(std::optional<std::string> folder) : folder_(std::move(folder)) {}

Networks::~Networks() = default;

const boxes::Network* Networks::Of(boxes::Rules rules) {
  if (!folder_) return nullptr;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<boxes::Network>& network = by_rules_[static_cast<size_t>(rules)];
  if (network) return network.get();
  const std::string path = fmt::format("{}/{}.weights", *folder_, Name(rules));
  try {
    network = std::make_unique<boxes::Network>(path);
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnavailable, fmt::format("the network {}: {}; install pegbox again",
                                                     QuotePath(path), error.what()));
  }
  return network.get();
}

}  // namespace pegbox::engine
