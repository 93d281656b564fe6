#include "server/games/boxes/analysis/evaluate.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace pegbox::boxes {
namespace {

// Each round gives every unsolved position four times the nodes of the last, so a hard position
// delays an easy one by only a small multiple of what the easy one costs.
constexpr uint64_t kFirstEffort = 2000;
constexpr uint64_t kEffortGrowth = 4;

Evaluation EvaluateOne(const Position& position, bool with_best_moves, Solver& solver) {
  Evaluation evaluation = {.solved = true, .margin = solver.Margin(position)};
  for (const Edge move : with_best_moves ? position.Undrawn() : EdgeSet()) {
    if (solver.Reaches(position, move, evaluation.margin)) {
      evaluation.best_moves |= uint64_t{1} << Index(move);
    }
  }
  return evaluation;
}

}  // namespace

std::vector<Evaluation> Evaluate(const Grid& grid, Rules rules, std::span<const uint64_t> positions,
                                 bool with_best_moves, Solver& solver) {
  std::vector<Evaluation> evaluations(positions.size());
  const auto evaluate = [&](size_t i) {
    const Position position = {grid, rules, EdgeSet::FromMask(positions[i])};
    evaluations[i] = EvaluateOne(position, with_best_moves, solver);
  };
  try {
    if (solver.has_table()) {
      for (size_t i = 0; i < positions.size(); ++i) {
        if (i % 1024 == 1023) solver.Checkpoint();
        evaluate(i);
      }
      return evaluations;
    }

    std::vector<size_t> unsolved(positions.size());
    std::iota(unsolved.begin(), unsolved.end(), 0);
    std::stable_sort(unsolved.begin(), unsolved.end(), [&](size_t a, size_t b) {
      return std::popcount(positions[a]) > std::popcount(positions[b]);
    });
    for (uint64_t effort = kFirstEffort; !unsolved.empty(); effort *= kEffortGrowth) {
      std::erase_if(unsolved, [&](size_t i) {
        solver.Checkpoint();
        return solver.TryWithin(effort, [&] { evaluate(i); });
      });
    }
  } catch (const OutOfTime&) {  // The rest stay unsolved.
  }
  return evaluations;
}

}  // namespace pegbox::boxes
