// The input of the contest problem Sternhalma: 19 weights, a count, and that many hex19 boards.
// A variant has another shape.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/games/pegs/rules/board.h"
#include "server/games/pegs/rules/shape.h"
#include "server/games/pegs/rules/weights.h"

namespace pegbox::formats {

inline constexpr int kContestMaxWeight = 1'000'000;
inline constexpr size_t kContestMaxBoards = 10'000;

struct SternhalmaFile {
  pegs::Shape shape;
  pegs::Weights weights;
  std::vector<pegs::Board> boards = {};
  std::string warning = {};
};

// Both throw an Error of kInvalidArgument that names the line.
SternhalmaFile ReadSternhalma(std::string_view text,
                              const pegs::Shape& shape = pegs::Shape::Hex19());
// Checks the contest's own limits, and that `bytes`, from which `file` was read, have its layout.
void CheckStrictly(const SternhalmaFile& file, std::string_view bytes);

std::string InContestLayout(const SternhalmaFile& file);

}  // namespace pegbox::formats
