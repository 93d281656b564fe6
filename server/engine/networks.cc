#include "server/engine/networks.h"

#include <filesystem>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/games/boxes/network/network.h"

namespace pegbox::engine {
namespace {

std::string WeightsPath(const std::string& folder, boxes::Rules rules) {
  return fmt::format("{}/{}.weights", folder, Name(rules));
}

}  // namespace

Networks::Networks(const Options& options) : folder_(options.networks_folder) {
  if (!options.own_networks_folder) return;
  for (const boxes::Rules rules : {boxes::Rules::kClassic, boxes::Rules::kAlternating}) {
    const std::string path = WeightsPath(*options.own_networks_folder, rules);
    if (std::error_code ignored;
        !std::filesystem::exists(std::filesystem::symlink_status(path, ignored)))
      continue;
    by_rules_[static_cast<size_t>(rules)] = Naming(
        "the network " + QuotePath(path), [&] { return std::make_unique<boxes::Network>(path); });
    own_files_.push_back(path);
  }
  if (own_files_.empty()) {
    throw InvalidArgument("{} is not a folder with classic.weights or alternating.weights",
                          QuotePath(*options.own_networks_folder));
  }
}

Networks::~Networks() = default;

const boxes::Network* Networks::Of(boxes::Rules rules) {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<boxes::Network>& network = by_rules_[static_cast<size_t>(rules)];
  if (network || !folder_) return network.get();
  const std::string path = WeightsPath(*folder_, rules);
  try {
    network = std::make_unique<boxes::Network>(path);
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnavailable, fmt::format("the network {}: {}; install pegbox again",
                                                     QuotePath(path), error.what()));
  }
  return network.get();
}

}  // namespace pegbox::engine
