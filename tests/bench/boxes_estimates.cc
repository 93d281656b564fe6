// How true the estimates are, from the opening on.
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include "pegbox/v1/boxes.pb.h"
#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/analysis/tree/tree_search.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "tests/bench/bench.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"
#include "tests/load/connection.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

using boxes::Game;
using boxes::Grid;
using boxes::Rules;
using boxes::TreeSearch;

// The shipped network and the exact solver, with no books and no time limit.
class Estimator {
 public:
  explicit Estimator(Rules rules) : network_(boxes::ShippedNetwork(rules)) {}

  boxes::Solver& solver() { return solver_; }

  // The first player's chance as a call would give it, after a search that proves nothing.
  double ChanceOf(const Game& game, int visits) {
    TreeSearch tree(game.position(), game.LeadOfMover(), {.with_proofs = false}, solver_);
    tree.Grow(visits);
    const int open = game.position().OpenBoxes();
    return boxes::EstimatedResult::Of(game, boxes::Outlook::Of(game, {-open, open}),
                                      tree.estimate())
        .value()
        .first_win_chance;
  }

  // The first player's result under best play: 1, a half or 0.
  double ResultOf(const Game& game) {
    const int lead = game.LeadOfMover();
    const double of_mover = solver_.Reaches(game.position(), 1 - lead) ? 1
                            : solver_.Reaches(game.position(), -lead)  ? 0.5
                                                                       : 0;
    return game.to_move() == boxes::Player::kFirst ? of_mover : 1 - of_mover;
  }

 private:
  const boxes::Network network_;
  boxes::Transpositions transpositions_{4 * kGiB};
  Worker worker_;
  boxes::Solver solver_{{.transpositions = &transpositions_,
                         .scratch_bytes = kGiB,
                         .network = &network_,
                         .tree_bytes = kGiB},
                        worker_};
};

// What was said of the favourite beside what they won, for a close, a clear and a lopsided game.
class Reliability {
 public:
  void Add(double chance, double result) {
    const double said = std::max(chance, 1 - chance);
    Bin& bin = bins_[(said >= 0.65 ? 1 : 0) + (said >= 0.85 ? 1 : 0)];
    bin = {bin.count + 1, bin.said + said, bin.won + (chance >= 0.5 ? result : 1 - result)};
  }

  std::string Cells() const {
    std::string cells;
    for (const auto& [count, said, won] : bins_) {
      cells += count == 0 ? " |"
                          : fmt::format(" {:.0f}, {:.0f} ({}) |", 100 * said / count,
                                        100 * won / count, count);
    }
    return cells;
  }

 private:
  struct Bin {
    int count;
    double said;
    double won;
  };
  std::array<Bin, 3> bins_ = {};
};

constexpr int kVisitsOfEstimate = 200;
constexpr int kVisitsOfPlayers = 800;
// Who wins is proven from this many links on.
int LinksProven(Rules rules) { return rules == Rules::kClassic ? 28 : 22; }

// A game that opens with up to a sixth of its edges at random, and goes on in self-play. Returns
// the positions from there to about half of the links that can be proven.
std::vector<Game> SelfPlay(Game game, int number, boxes::Solver& solver) {
  std::mt19937 random(number);
  for (auto left = random() % (game.grid().edge_count() / 6); left > 0; --left) {
    game.Play(RandomMove(game.position(), true, random));
  }
  TreeSearch tree(game.position(), 0,
                  {.with_proofs = false, .root_noise = TreeSearch::kTieBreak, .seed = random()},
                  solver);
  std::vector<Game> games;
  while (boxes::ReducedGraph(game.position()).links > LinksProven(game.rules()) * 2 / 3) {
    games.push_back(game);
    tree.SetRoot(game.position(), game.LeadOfMover());
    tree.Grow(kVisitsOfPlayers);
    game.Play(tree.Ranking().front().move);
  }
  games.push_back(game);
  return games;
}

// A position's truth is its own proof or else the first proof later in its game. One position in
// three is estimated, by a search that knows nothing of the players'.
void Calibrate(const Game& start, int games, Estimator& estimator) {
  static constexpr std::array kStages = {"First fifth", "Second fifth", "Later", "Proven"};
  std::map<size_t, Reliability> by_stage;
  for (int number = 0; number < games; ++number) {
    const std::vector<Game> line = SelfPlay(start, number, estimator.solver());
    double result = 0;
    for (size_t i = line.size(); i-- > 0;) {
      const boxes::Position& position = line[i].position();
      const bool is_proven = boxes::ReducedGraph(position).links <= LinksProven(position.rules);
      if (is_proven) result = estimator.ResultOf(line[i]);
      if ((i + number) % 3 != 0 || line[i].IsOver()) continue;
      const size_t stage =
          is_proven ? 3 : std::min(2, 5 * position.drawn.size() / position.grid.edge_count());
      by_stage[stage].Add(estimator.ChanceOf(line[i], kVisitsOfEstimate), result);
    }
  }
  for (const auto& [stage, reliability] : by_stage) {
    Note(fmt::format("| {} {}, {} games | {} |{}", Name(start.rules()), start.grid().Name(), games,
                     kStages.at(stage), reliability.Cells()));
  }
}

void RunCalibration(const Options& /*options*/) {
  Note("Each cell has the favourite's estimated chance, the percent won, and the positions.");
  Estimator classic(Rules::kClassic);
  for (const auto& [rows, columns, games] :
       {std::array{3, 3, 300}, {4, 4, 200}, {5, 5, 400}, {5, 7, 120}, {6, 6, 120}, {7, 7, 60}}) {
    Calibrate({Grid(rows, columns), Rules::kClassic}, games, classic);
  }
  Estimator alternating(Rules::kAlternating);
  Calibrate({Grid(5, 5), Rules::kAlternating}, 60, alternating);
}

// The Shark found that the first player wins 32,944 of the 34,220 positions with three edges drawn.
void RunFirstMoves(const Options& /*options*/) {
  Estimator estimator(Rules::kClassic);
  for (const auto& [rows, columns] :
       {std::pair{3, 3}, {3, 4}, {3, 5}, {4, 4}, {4, 5}, {5, 5}, {6, 6}, {7, 7}, {10, 10}}) {
    const Game empty(Grid(rows, columns), Rules::kClassic);
    Note(fmt::format("The empty {}: {:.0f}% for the first player", empty.grid().Name(),
                     100 * estimator.ChanceOf(empty, 20'000)));
  }
  constexpr int kSamples = 1000;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same positions each time.
  std::vector<double> chances;
  for (int number = 0; number < kSamples; ++number) {
    Game game(Grid(5, 5), Rules::kClassic);
    while (game.position().drawn.size() < 3) game.Play(RandomMove(game.position(), false, random));
    chances.push_back(estimator.ChanceOf(game, kVisitsOfEstimate));
  }
  const auto favoured = std::ranges::count_if(chances, [](double chance) { return chance > 0.5; });
  Note(fmt::format(
      "5x5 after three random edges: the first player is the favourite in {}, with {:.0f}% at the "
      "median",
      Share(static_cast<double>(favoured) / kSamples, kSamples), 100 * Median(chances)));
}

// The greedy player reaches these, and they play no part in training or tuning.
Game DeepPosition(int number) {
  constexpr int kUndrawn = 46;
  std::mt19937 random(1000 * kUndrawn + number);
  Game game(Grid(5, 5), Rules::kClassic);
  while (game.position().UndrawnCount() > kUndrawn)
    game.Play(RandomMove(game.position(), true, random));
  return game;
}

constexpr int kDeepPositions = 64;
constexpr const char* kDeepResults = PEGBOX_SOURCE "/tests/boxes/data/winners_46_undrawn.txt";

// A win is proven sooner from the move that seems best.
void ProveDeepPositions(const Options& options) {
  if (!options.long_runs) return Note("This takes a quarter of an hour, and needs --long.");
  Estimator estimator(Rules::kClassic);
  for (int number = 0; number < kDeepPositions; ++number) {
    const Game game = DeepPosition(number);
    TreeSearch tree(game.position(), 0, {.with_proofs = false}, estimator.solver());
    tree.Grow(50'000);
    const auto [move, estimate] = tree.Ranking().front();
    const bool wins =
        estimate.chance > 0.3F && estimator.solver().Reaches(game.position(), move, 1);
    Note(fmt::format("{} {}", game.position().drawn.mask(), wins ? 1 : estimator.ResultOf(game)));
  }
}

double SquaredError(const std::string& program, const Game& game, double result) {
  const testing::ServerProcess server({"--threads", "1"}, {}, program);
  v1::AnalyzePositionRequest request;
  request.set_rows(5);
  request.set_columns(5);
  request.set_rules(v1::BOXES_RULES_CLASSIC);
  for (const boxes::Edge edge : game.position().drawn) request.add_moves()->set_index(Index(edge));
  request.mutable_time_limit()->set_nanos(100'000'000);
  const load::Connection connection(server.address());
  connection.CheckHealth();
  return std::pow(
      connection.Call<v1::AnalyzePositionResponse>(request).outlook().first_win_chance() - result,
      2);
}

void RunBrierScores(const Options& options) {
  std::ifstream file(kDeepResults);
  std::array<double, 2> sums = {};
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    uint64_t drawn = 0;
    double result = 0;
    if (!(std::istringstream(line) >> drawn >> result)) continue;  // A comment.
    const Game game = DeepPosition(count++);
    RequireAgreement(game.position().drawn.mask() == drawn, "the stored position");
    sums[0] += SquaredError(options.BaselineProgram("pegbox-server"), game, result);
    sums[1] += SquaredError(testing::ProgramPath("pegbox-server"), game, result);
  }
  Note(fmt::format("Brier score on {} positions: {:.3f}, against the baseline's {:.3f}", count,
                   sums[1] / count, sums[0] / count));
}

const Part kCalibration("calibration", "Estimated chances against results, by grid and depth",
                        RunCalibration);
const Part kFirstMoves("first-moves", "Estimates of empty grids, and of 5x5 after three edges",
                       RunFirstMoves);
const Part kDeepProofs("deep-proofs", "Who wins the positions of baseline-estimates",
                       ProveDeepPositions);
const Part kBrier("baseline-estimates", "Estimates in 0.1 s on 5x5 with 46 undrawn, against proofs",
                  RunBrierScores);

}  // namespace
}  // namespace pegbox::bench
