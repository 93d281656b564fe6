#include "server/games/pegs/analysis/solver.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "tests/pegs/cases.h"
#include "tests/support/workers.h"

namespace pegbox::pegs {
namespace {

constexpr Resources kSearch = {.scratch_bytes = 16 << 20};
// Holds a few hundred boards.
constexpr Resources kCrampedSearch = {.scratch_bytes = 4096};

using ScoreOf = std::function<int(uint64_t)>;

// What the moves score by the reference's rules, if they are legal and end where play may.
std::optional<int> PlainReplay(const plain::PegGame& game, uint64_t board,
                               const std::vector<Move>& moves) {
  int score = 0;
  for (const Move move : moves) {
    const auto is_move = [&](plain::PegJump jump) {
      return jump.from == Index(move.from) && jump.over == Index(move.over) &&
             jump.to == Index(move.to);
    };
    if ((board & Bit(move.from)) == 0) return std::nullopt;
    board ^= Bit(move.from);
    if (move.is_removal() && game.free_removal) continue;
    if (std::ranges::none_of(game.shape.jumps, is_move)) return std::nullopt;
    if ((board & Bit(move.over)) == 0 || (board & Bit(move.to)) != 0) return std::nullopt;
    board ^= Bit(move.over) | Bit(move.to);
    score += game.weights[Index(move.over)];
  }
  return board == game.goal.value_or(board) ? std::optional(score) : std::nullopt;
}

void ExpectSolution(const GameCase& test, Solver& solver, Board board, std::optional<int> score) {
  const std::vector<Move> moves = solver.Solution(board);
  ASSERT_EQ(PlainReplay(test.plain, board.pegs, moves), score);
  for (size_t i = 0; i < moves.size(); ++i) {
    std::vector<Move> fewer = moves;
    fewer.erase(fewer.begin() + static_cast<int>(i));
    ASSERT_NE(PlainReplay(test.plain, board.pegs, fewer), score) << "move " << i << " is idle";
  }
}

void ExpectMoveValues(const GameCase& test, Solver& solver, Board board, const ScoreOf& score_of) {
  std::vector<std::array<int, 3>> expected;  // From, to, score.
  const auto add = [&](int from, int to, uint64_t flipped, int points) {
    const int rest = score_of(board.pegs ^ flipped);
    if (rest != plain::kNoPegScore) expected.push_back({from, to, points + rest});
  };
  for (const auto [from, over, to] : test.plain.shape.jumps) {
    const uint64_t line = 1ULL << from | 1ULL << over | 1ULL << to;
    if ((~board.pegs & line) == 1ULL << to) add(from, to, line, test.plain.weights[over]);
  }
  for (int cell = 0; cell < test.plain.shape.cells && test.plain.free_removal; ++cell) {
    if ((board.pegs >> cell & 1) != 0) add(cell, Index(Cell::kNone), 1ULL << cell, 0);
  }

  const std::vector<MoveValue> values = solver.MoveValues(board);
  ASSERT_TRUE(std::ranges::is_sorted(values, std::greater(), &MoveValue::score));
  std::vector<std::array<int, 3>> found;
  found.reserve(values.size());
  for (const auto& [move, score] : values)
    found.push_back({Index(move.from), Index(move.to), score});
  std::ranges::sort(found);
  std::ranges::sort(expected);
  ASSERT_EQ(found, expected);
}

void ExpectAnswers(const GameCase& test, Solver& solver, Board board, const ScoreOf& score_of) {
  SCOPED_TRACE(test.Describe() + ", board " + test.game.shape().Format(board));
  const std::optional<int> score = FromPlain(score_of(board.pegs));
  ASSERT_EQ(solver.Score(board), score);
  ExpectSolution(test, solver, board, score);
  ExpectMoveValues(test, solver, board, score_of);
}

void ExpectSearchOnEveryBoard(const ShapeCase& shape, std::mt19937_64& random) {
  for (const GameCase& test : GamesOn(shape, random)) {
    const std::vector<int> expected = plain::PegTable(test.plain);
    Worker worker;
    Solver solver(test.game, kSearch, worker);
    // From the fullest down, so that bounds are put to use before the exact scores are known.
    for (uint64_t mask = expected.size(); mask-- > 0;) {
      ASSERT_EQ(solver.Score({mask}), FromPlain(expected[mask]))
          << test.Describe() << ", board " << test.game.shape().Format({mask});
    }
  }
}

TEST(PegSearch, MatchesTheReferenceOnEveryBoardOfSmallShapes) {
  std::mt19937_64 random(1);
  for (const char* name :
       {"square1x1", "square2x2", "square1x9", "square3x4", "triangle10", "triangle15"}) {
    ExpectSearchOnEveryBoard(NamedCase(name), random);
  }
  for (int i = 0; i < 30; ++i) ExpectSearchOnEveryBoard(RandomCase(3 + i % 10, random), random);
}

// The islands look like mirror images, but a blank line has put them on different lattices.
TEST(PegSearch, MatchesTheReferenceOnIslands) {
  std::mt19937_64 random(2);
  ExpectSearchOnEveryBoard(DrawnCase(Lattice::kHexagonal, {". . . .", "", " . . .", "", ". . . ."}),
                           random);
  ExpectSearchOnEveryBoard(DrawnCase(Lattice::kSquare, {"... ...", "", "... ..."}), random);
}

TEST(PegSolver, EveryMethodGivesTheReferencesAnswers) {
  std::mt19937_64 random(3);
  for (const auto& [name, boards] : {std::pair("triangle15", 8), {"square4x4", 12}, {"hex19", 1}}) {
    const ShapeCase shape = NamedCase(name);
    const int cells = shape.plain.cells;
    for (const GameCase& test : GamesOn(shape, random)) {
      const std::vector<int> expected = plain::PegTable(test.plain);
      Worker worker;
      const Table table(test.game, worker);
      for (int i = 0; i < boards; ++i) {
        const int pegs = cells - i % (cells + 1);
        const Board board = RandomBoard(cells, pegs, random);
        for (const Resources& resources : {Resources{&table}, kSearch, kCrampedSearch}) {
          if (resources.scratch_bytes == kCrampedSearch.scratch_bytes && pegs > 12) continue;
          Solver solver(test.game, resources, worker);
          ExpectAnswers(test, solver, board, [&](uint64_t mask) { return expected[mask]; });
        }
      }
    }
  }
}

// A board that random jumps, played backwards, lead to from `end`.
Board BoardLeadingTo(const Shape& shape, Board end, int jumps, std::mt19937_64& random) {
  for (int tries = 0; tries < 5000 && jumps > 0; ++tries) {
    const Move jump = shape.jumps()[random() % shape.jumps().size()];
    const Board before = {end.pegs ^ jump.emptied() ^ jump.filled()};
    if (!before.Allows(jump)) continue;
    end = before;
    --jumps;
  }
  return end;
}

TEST(PegSearch, MatchesTheReferenceOnEndgamesOfLargeShapes) {
  std::mt19937_64 random(4);
  for (const ShapeCase& shape :
       {NamedCase("english33"), NamedCase("square5x8"), NamedCase("square1x40"),
        RandomCase(40, random), RandomCase(37, random)}) {
    for (const GameCase& test : GamesOn(shape, random)) {
      const Board end = test.game.goal().value_or(RandomBoard(shape.plain.cells, 2, random));
      const int pegs = test.plain.free_removal ? 10 : 15;
      plain::PegSearch reference(test.plain);
      Worker worker;
      Solver solver(test.game, kSearch, worker);
      ExpectAnswers(test, solver, BoardLeadingTo(shape.shape, end, pegs - end.peg_count(), random),
                    [&](uint64_t mask) { return reference.Score(mask); });
    }
  }
}

TEST(PegSearch, SolvesEveryComplementProblemOfTheEnglishCross) {
  const ShapeCase shape = NamedCase("english33");
  for (const int cell : {1, 2, 4, 5, 9, 10, 17}) {
    const Board hole = {Bit(shape.shape.CellNumbered(cell))};
    const GameCase test(shape, Rules::kJumpsOnly, std::vector(33, 1), hole);
    Worker worker;
    Solver solver(test.game, kSearch, worker);
    ExpectSolution(test, solver, {shape.shape.FullBoard().pegs ^ hole.pegs}, 31);
  }
}

TEST(PegSearch, ReachesTheLargestScores) {
  const ShapeCase shape = NamedCase("english33");
  const Board centre = {1 << 16};
  for (const int32_t weight : {-kMaxWeight, kMaxWeight}) {
    const GameCase test(shape, Rules::kJumpsOnly, std::vector(33, weight), centre);
    Worker worker;
    Solver solver(test.game, kSearch, worker);
    ExpectSolution(test, solver, {shape.shape.FullBoard().pegs ^ centre.pegs}, 31 * weight);
  }
}

TEST(PegSearch, RefutesAGoalOfTheWrongParityAtOnce) {
  const Shape shape = Shape::Named("english33");
  const Game game(shape, Rules::kJumpsOnly, Weights::Unit(33), Board{1});
  auto worker = testing::CancelledAfter(1);
  EXPECT_EQ(Solver(game, kSearch, worker).Score({shape.FullBoard().pegs ^ 1 << 16}), std::nullopt);
}

// Throws at every other checkpoint.
class InterruptedWorker : public Worker {
 public:
  void Checkpoint() override {
    if (++checkpoints_ % 2 == 0) throw OutOfTime();
  }

 private:
  int checkpoints_ = 0;
};

TEST(PegSearch, KeepsNothingWrongWhenStopped) {
  std::mt19937_64 random(5);
  const GameCase test(NamedCase("hex19"), Rules::kFreeRemoval, RandomWeights(19, -50, 99, random));
  const std::vector<int> expected = plain::PegTable(test.plain);
  InterruptedWorker worker;
  Solver solver(test.game, kSearch, worker);
  int stops = 0;
  for (int pegs = 19; pegs >= 0;) {
    try {
      const Board board = RandomBoard(19, pegs, random);
      ASSERT_EQ(solver.Score(board), expected[board.pegs]);
      --pegs;
    } catch (const OutOfTime&) {
      ++stops;
    }
  }
  EXPECT_GT(stops, 10);
}

Plan PlanFor(const char* name, int pegs, int boards, size_t max_bytes = size_t{1} << 30) {
  const Shape shape = Shape::Named(name);
  const Game game(shape, Rules::kJumpsOnly, Weights::Unit(shape.cell_count()));
  Workload workload(game);
  for (int i = 0; i < boards; ++i) workload.Add({(uint64_t{1} << pegs) - 1});
  return workload.CheapestPlan(max_bytes);
}

TEST(PegPlan, BuildsASmallTableAsShortWorkEvenForOneEasyBoard) {
  const Plan plan = PlanFor("hex19", 2, 1);
  EXPECT_TRUE(plan.builds_table);
  EXPECT_TRUE(plan.is_short);
}

TEST(PegPlan, SearchesAFewPegsAsShortWorkOnAnyShape) {
  for (const char* name : {"square5x5", "english33", "square5x8"}) {
    const Plan plan = PlanFor(name, 7, 1);
    EXPECT_FALSE(plan.builds_table);
    EXPECT_TRUE(plan.is_short);
    EXPECT_LE(plan.scratch_bytes, 1U << 20);
  }
}

TEST(PegPlan, JudgesABatchByItsTotal) {
  const Plan plan = PlanFor("square5x5", 12, 100'000);
  EXPECT_TRUE(plan.builds_table);
  EXPECT_FALSE(plan.is_short);
  EXPECT_FALSE(PlanFor("english33", 7, 100'000).is_short);
}

TEST(PegPlan, SearchesWithinTheMemoryWhenNoTableFits) {
  for (const auto& [name, pegs] : {std::pair("hex19", 18), {"english33", 32}}) {
    const Plan plan = PlanFor(name, pegs, 1, 1 << 20);
    EXPECT_FALSE(plan.builds_table);
    EXPECT_FALSE(plan.is_short);
    EXPECT_EQ(plan.scratch_bytes, 1U << 20);
  }
}

}  // namespace
}  // namespace pegbox::pegs
