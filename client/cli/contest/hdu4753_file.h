// The input of the contest problem HDU 4753: a count of cases, each a count and that many dot
// pairs on the 3x3 grid, under the alternating rule. A variant has another grid or rule.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/games/boxes/rules/game.h"

namespace pegbox::formats {

struct HduFile {
  size_t size() const { return ends.size(); }
  std::span<const boxes::Edge> MovesOf(size_t index) const;
  // Appends a case, whose moves must be legal.
  void Add(std::span<const boxes::Edge> case_moves);

  // The empty grid on which every case starts.
  boxes::Game start;
  // The moves of all cases in one list, since there may be millions, and the index at which each
  // case's moves end.
  std::vector<boxes::Edge> moves = {};
  std::vector<uint32_t> ends = {};
  std::string warning = {};
};

// The contest's starting game: the empty 3x3 grid under the alternating rule.
boxes::Game HduStart();

// Both throw an Error of kInvalidArgument that names the line.
HduFile ReadHdu4753(std::string_view text, const boxes::Game& start = HduStart());
// Checks the contest's own limits, and that `bytes`, from which `file` was read, have its layout.
void CheckStrictly(const HduFile& file, std::string_view bytes);

// Writes the file in the contest's exact layout, which allows a pair's dots in either order.
// `is_reversed` gets a pair's offset in the text and its higher dot, and returns whether that dot
// comes first.
std::string InContestLayout(const HduFile& file,
                            const std::function<bool(size_t place, int high_dot)>& is_reversed);

// The expected output line for the case with this index, given the final lead of Tom, the contest's
// first player. Only a variant has draws.
std::string HduAnswer(size_t index, int lead);

}  // namespace pegbox::formats
