// Pictures of peg solitaire.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/pictures/canvas.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::pictures {

// One move of a solution, with the board that it leaves.
struct Step {
  pegs::Move move;
  pegs::Board board;
  std::string action;  // "2. 4 over 5 to 6"
  std::string points;  // "+3, total 10"
};

std::vector<Step> Steps(const pegs::Game& game, pegs::Board start,
                        std::span<const pegs::Move> moves);

// "4 over 5 to 6" or "remove 4".
std::string Describe(pegs::Move move);
// "Peg solitaire on hex19, free-removal rules".
std::string Title(const pegs::Game& game);
// Whether any weight is not 1.
bool IsWeighted(const pegs::Game& game);

// The title, and the pegs beside any goal, the cells' numbers and any weights.
Canvas DrawBoard(const pegs::Game& game, pegs::Board board);
// A small board for each step, and a key.
Canvas DrawSteps(const pegs::Shape& shape, std::span<const Step> steps);

// The start and then each of `steps`, which may be empty. `caption` goes under the title.
std::string SolutionSvg(const pegs::Game& game, pegs::Board start, std::span<const Step> steps,
                        std::string_view caption);

}  // namespace pegbox::pictures
