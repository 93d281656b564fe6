// A large peg table, and long peg searches, on two cores against one.
#include <optional>

#include "engine/slots.h"
#include "pegs/solver.h"
#include "tests/bench/bench.h"
#include "tests/pegs/cases.h"

namespace pegbox::bench {
namespace {

using pegs::Board;
using pegs::Game;
using Scores = std::vector<std::optional<int>>;

// The most that the planner gives a search.
constexpr size_t kSearchMemory = size_t{256} << 20;

void Compare(std::string_view name, const std::function<Scores(Worker&)>& work) {
  std::optional<Scores> first;
  const auto seconds_on = [&](int threads) {
    engine::Slots slots(threads);
    Scores scores;
    const double seconds = Seconds([&] {
      slots.Run({}, [&](engine::Job& job) {
        job.Checkpoint();
        scores = work(job);
      });
    });
    if (!first) first = scores;
    RequireAgreement(scores == first, name);
    return seconds;
  };
  const Times times = Interleave(
      5, [&] { return seconds_on(1); }, [&] { return seconds_on(2); });
  Report(name, "one core", times, 1.7);
}

Game RandomGame(std::string_view name, std::mt19937_64& random) {
  const pegs::Shape shape = pegs::Shape::Named(name);
  return {shape, pegs::Rules::kFreeRemoval,
          pegs::Weights(pegs::RandomWeights(shape.cell_count(), 1, 100, random))};
}

// The weights and the boards are the first that the seed gives.
void Run(const Options& /*options*/) {
  Compare("the square5x5 table", [](Worker& worker) {
    std::mt19937_64 random(2026);
    const pegs::Table table(RandomGame("square5x5", random), worker);
    return Scores{table.Score(table.game().shape().FullBoard())};
  });
  Compare("4 searches of english33, 20 pegs", [](Worker& worker) {
    std::mt19937_64 random(2026);
    Scores scores;
    while (scores.size() < 4) {
      const Game game = RandomGame("english33", random);
      const Board board = pegs::RandomBoard(33, 20, random);
      scores.push_back(pegs::Solver(game, {.scratch_bytes = kSearchMemory}, worker).Score(board));
    }
    return scores;
  });
}

const Part kPart("9-pegs", "Two cores against one, for pegs", Run);

}  // namespace
}  // namespace pegbox::bench
