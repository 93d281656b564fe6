// How well pegbox's bot is asked to play.
#pragma once

#include <cstdint>
#include <optional>

namespace pegbox::client {

inline constexpr int kMaxStrength = 5;
inline constexpr int kMaxSkill = 100;

// At most one is set, and it is from 1 to its limit above. With neither, the bot plays its best.
struct BotLevel {
  std::optional<int64_t> strength = {};
  std::optional<int64_t> skill = {};
};

}  // namespace pegbox::client
