#include "client/cli/contest/sternhalma_cases.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <optional>
#include <set>

#include "client/cli/contest/case_order.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

using pegs::Board;
using pegs::Move;
using pegs::Rules;

// On a larger shape, a board with more pegs than this could take minutes to score.
constexpr int kMostCellsForAnyBoard = 21;
constexpr int kMostPegsOnLargeShape = 12;

constexpr size_t kLeastCandidateBoards = 2000;

// The cells that can be jumped get both limits, a zero, and then a third of negative weights.
pegs::Weights DrawWeights(const pegs::Shape& shape, std::mt19937_64& random) {
  constexpr int32_t kMost = formats::kContestMaxWeight;
  std::vector<int> cells(shape.cell_count());
  std::iota(cells.begin(), cells.end(), 0);
  PortableShuffle(cells, random);
  Board jumped;
  for (const Move jump : shape.jumps()) jumped.pegs |= Bit(jump.over);
  std::stable_partition(cells.begin(), cells.end(),
                        [&](int cell) { return (jumped.pegs >> cell & 1) != 0; });

  std::vector<int32_t> weights(cells.size());
  for (size_t rank = 0; rank < cells.size(); ++rank) {
    const auto size = static_cast<int32_t>(rank < 2 ? kMost : 1 + random() % kMost);
    weights[cells[rank]] = rank == 3 ? 0 : rank % 3 == 1 ? -size : size;
  }
  return pegs::Weights(weights);
}

// The edge cases come first: the fullest board, the empty one, one peg, and one vacancy.
std::vector<Board> DrawBoards(const pegs::Shape& shape, size_t count, std::mt19937_64& random) {
  const int cells = shape.cell_count();
  const int most_pegs = cells <= kMostCellsForAnyBoard ? cells : kMostPegsOnLargeShape;
  const auto with_pegs = [&](uint64_t pegs) {
    Board board;
    while (board.peg_count() < static_cast<int>(pegs))
      board.pegs |= uint64_t{1} << random() % cells;
    return board;
  };
  std::vector<Board> boards = {with_pegs(most_pegs), Board(), with_pegs(1),
                               with_pegs(most_pegs - 1)};
  // A shape may have fewer boards than are wanted, so a repeat is only drawn again a few times.
  std::set<uint64_t> seen;
  for (const Board board : boards) seen.insert(board.pegs);
  for (int repeats = 0; boards.size() < count;) {
    const Board board = with_pegs(1 + random() % most_pegs);
    if (!seen.insert(board.pegs).second && ++repeats < 8) continue;
    boards.push_back(board);
    repeats = 0;
  }
  return boards;
}

std::optional<Move> DearestJump(const pegs::Game& game, Board board) {
  std::optional<Move> best;
  for (const Move jump : game.shape().jumps()) {
    if (board.Allows(jump) && (!best || game.Points(jump) > game.Points(*best))) best = jump;
  }
  return best;
}

// Always makes the jump that scores most, for as long as that is at least `least`.
int GreedyScore(const pegs::Game& game, Board board, int least) {
  int score = 0;
  while (const std::optional<Move> jump = DearestJump(game, board)) {
    if (game.Points(*jump) < least) break;
    score += game.Points(*jump);
    board = board.After(*jump);
  }
  return score;
}

pegs::Game WithoutNegativeWeights(const pegs::Game& game) {
  std::vector<int32_t> weights(game.weights().values().begin(), game.weights().values().end());
  for (int32_t& weight : weights) weight = std::max(weight, 0);
  return {game.shape(), game.rules(), pegs::Weights(weights)};
}

// For each board, a bit for each wrong solution that fails on it.
std::vector<uint32_t> MistakesCaught(const pegs::Game& game, std::span<const Board> boards,
                                     const ScoreBoards& score) {
  const Rules other = game.rules() == Rules::kJumpsOnly ? Rules::kFreeRemoval : Rules::kJumpsOnly;
  const std::vector<int> right = score(game, boards);
  const std::vector<int> by_other_rule = score({game.shape(), other, game.weights()}, boards);
  const std::vector<int> at_no_cost = score(WithoutNegativeWeights(game), boards);
  std::vector<uint32_t> caught(boards.size());
  for (size_t i = 0; i < boards.size(); ++i) {
    const std::optional<Move> dearest = DearestJump(game, boards[i]);
    // However cleverly a solution that takes every jump chooses them, here it ends below zero.
    const bool must_decline = dearest && game.Points(*dearest) < 0 && boards[i].peg_count() == 2;
    for (const bool fails :
         {by_other_rule[i] != right[i], at_no_cost[i] != right[i], must_decline,
          GreedyScore(game, boards[i], 1) != right[i], GreedyScore(game, boards[i], 0) != right[i],
          GreedyScore(game, boards[i], INT_MIN) != right[i]}) {
      caught[i] = caught[i] << 1 | (fails ? 1 : 0);
    }
  }
  return caught;
}

}  // namespace

formats::SternhalmaFile GenerateSternhalma(const pegs::Shape& shape, Rules rules, size_t cases,
                                           uint64_t seed, const ScoreBoards& score) {
  if (cases > formats::kContestMaxBoards) {
    throw InvalidArgument("--cases: the contest allows at most {} boards",
                          formats::kContestMaxBoards);
  }
  constexpr size_t kEdgeCases = 4;
  std::mt19937_64 random(seed);
  const pegs::Game game(shape, rules, DrawWeights(shape, random));
  std::vector<Board> boards = DrawBoards(shape, std::max(cases, kLeastCandidateBoards), random);
  for (const Move jump : shape.jumps()) boards.push_back({jump.emptied()});

  formats::SternhalmaFile file = {shape, game.weights()};
  for (const size_t index : ChooseCases(MistakesCaught(game, boards, score), kEdgeCases, cases)) {
    file.boards.push_back(boards[index]);
  }
  PortableShuffle(file.boards, random);
  return file;
}

}  // namespace pegbox::client
