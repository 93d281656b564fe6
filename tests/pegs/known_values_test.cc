// Values from outside the project, or computed apart from it, by both methods.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "server/games/pegs/analysis/solver.h"
#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::pegs {
namespace {

enum class Method { kTable, kSearch };

// Answers for one game by one method.
class Answers {
 public:
  Answers(Game game, Method method)
      : game_(std::move(game)),
        table_(method == Method::kTable ? std::make_unique<Table>(game_, worker_) : nullptr),
        solver_(game_, {table_.get(), 64 << 20}, worker_) {}

  std::optional<int> Score(Board board) { return solver_.Score(board); }
  std::optional<int> ScoreWithVacancy(int cell) {
    return Score({game_.shape().FullBoard().pegs ^ Bit(game_.shape().CellNumbered(cell))});
  }

 private:
  Game game_;
  Worker worker_;
  std::unique_ptr<Table> table_;
  Solver solver_;
};

// The score is the number of jumps.
Game Solitaire(const char* name, std::optional<Board> goal = std::nullopt) {
  const Shape shape = Shape::Named(name);
  return {shape, Rules::kJumpsOnly, Weights::Unit(shape.cell_count()), goal};
}

class KnownPegValues : public ::testing::TestWithParam<Method> {};

INSTANTIATE_TEST_SUITE_P(, KnownPegValues, ::testing::Values(Method::kTable, Method::kSearch),
                         [](const auto& test) {
                           return test.param == Method::kTable ? "Table" : "Search";
                         });

// The sample of Sternhalma (CCPC 2022 Weihai, problem D), then two tests by contestants.
TEST_P(KnownPegValues, TheContest) {
  const auto score = [](const char* weights, const char* board) {
    const Game game(Shape::Hex19(), Rules::kFreeRemoval, ParseWeights(weights));
    return Answers(game, GetParam()).Score(game.shape().ParseBoard(board));
  };
  const char* const sample = "9 2 2/3 3 7 2/0 3 6 8 5/4 7 7 5/8 0 7";
  EXPECT_EQ(score(sample, ".../..#./..##./..../..."), 8);
  EXPECT_EQ(score(sample, ".../..../.##../..#./..."), 14);
  EXPECT_EQ(score(sample, "###/####/#####/####/###"), 105);
  EXPECT_EQ(score("1 1 1/5 4 1 1/5 3 1 1 1/1 1 1 1/1 1 1", ".../.#../##.../..../..."), 7);
  EXPECT_EQ(score("-8 -7 -6/-6 6 -3 0/-5 -1 -3 4 4/-7 5 5 -6/0 7 2", "###/.###/#.###/###./.##"),
            46);
}

// George Bell: none reduces to one peg, which would score 17.
TEST_P(KnownPegValues, Hex19WithOneVacancy) {
  Answers answers(Solitaire("hex19"), GetParam());
  for (int cell = 1; cell <= 19; ++cell) {
    const bool mid_side =
        cell == 2 || cell == 4 || cell == 7 || cell == 13 || cell == 16 || cell == 18;
    EXPECT_EQ(answers.ScoreWithVacancy(cell), mid_side ? 15 : 16) << cell;
  }
}

// Durango Bill: every one reduces to one peg.
TEST_P(KnownPegValues, Triangle15WithOneVacancy) {
  Answers answers(Solitaire("triangle15"), GetParam());
  for (int cell = 1; cell <= 15; ++cell) EXPECT_EQ(answers.ScoreWithVacancy(cell), 13) << cell;
}

TEST_P(KnownPegValues, WhereTheLastPegOfTriangle15CanBe) {
  const auto last_cells = [](int vacancy) {
    std::vector<int> cells;
    for (int cell = 1; cell <= 15; ++cell) {
      Answers answers(Solitaire("triangle15", Board{1U << (cell - 1)}), GetParam());
      if (answers.ScoreWithVacancy(vacancy)) cells.push_back(cell);
    }
    return cells;
  };
  EXPECT_THAT(last_cells(1), ::testing::ElementsAre(1, 7, 10, 13));
  EXPECT_THAT(last_cells(5), ::testing::ElementsAre(13));
}

TEST_P(KnownPegValues, BoardsThatReduceToOnePeg) {
  const auto count = [](const char* name) {
    Answers answers(Solitaire(name), GetParam());
    const Board full = Shape::Named(name).FullBoard();
    int boards = 0;
    for (Board board = {1}; board.pegs <= full.pegs; ++board.pegs) {
      boards += answers.Score(board) == board.peg_count() - 1 ? 1 : 0;
    }
    return boards;
  };
  EXPECT_EQ(count("triangle10"), 332);
  EXPECT_EQ(count("triangle15"), 13'935);
  EXPECT_EQ(count("square4x4"), 19'838);
  if (GetParam() == Method::kSearch) return;  // Millions of searches would take seconds.
  EXPECT_EQ(count("hex19"), 205'341);
  EXPECT_EQ(count("triangle21"), 1'240'848);
}

TEST(KnownPegValue, TheEnglishCrossFromTheCentre) {
  EXPECT_EQ(Answers(Solitaire("english33"), Method::kSearch).ScoreWithVacancy(17), 31);
}

}  // namespace
}  // namespace pegbox::pegs
