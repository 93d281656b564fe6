// The input of the contest problem HDU 4753: a count of cases, each a count and that many dot
// pairs on the 3x3 grid, under the alternating rule.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/games/boxes/rules/game.h"

namespace pegbox::formats {

// Legal moves, kept small since a file may hold millions of cases.
struct HduCase {
  std::array<boxes::Edge, 24> edges = {};
  uint8_t count = 0;

  std::span<const boxes::Edge> moves() const { return std::span(edges).first(count); }
};

struct HduFile {
  std::vector<HduCase> cases;
  std::string warning = {};
};

// The empty grid on which every case starts.
boxes::Game HduStart();

// Both throw an Error of kInvalidArgument that names the line.
HduFile ReadHdu4753(std::string_view text);
// Checks the contest's own limits, and that `bytes`, from which `file` was read, have its layout.
void CheckStrictly(const HduFile& file, std::string_view bytes);

// The judge's line for the case with this index. Nine boxes leave no draw.
std::string HduAnswer(size_t index, bool first_wins);

}  // namespace pegbox::formats
