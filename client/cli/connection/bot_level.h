// How well the user wants pegbox's bot to play.
#pragma once

#include <cstdint>
#include <optional>

namespace pegbox::client {

// `strength` is the coarse scale (1 to 5), and `skill` the fine one (1 to 100). At most one is set.
// With neither, the bot plays its best.
struct BotLevel {
  std::optional<int64_t> strength = {};
  std::optional<int64_t> skill = {};
};

}  // namespace pegbox::client
