// A large endgame whose value is known without a solver.
#pragma once

#include <fmt/core.h>

#include <string>

namespace pegbox::testing {

// Every horizontal edge of 10x10: ten chains of ten, with 110 edges undrawn and the first player to
// move. The second keeps control by declining two boxes of all but the last, and wins 82 to 18.
inline std::string RowsOfChains() {
  std::string moves = "# Dots and Boxes 10x10, classic rules\n";
  for (int dot = 1; dot <= 121; ++dot) {
    if (dot % 11 != 0) moves += fmt::format("{}-{} ", dot, dot + 1);
  }
  return moves;
}

}  // namespace pegbox::testing
