#include "server/games/boxes/analysis/evaluate.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pegbox::boxes {
namespace {

// Each round gives every unsolved position four times the nodes of the last, so a hard position
// delays an easy one by only a small multiple of what the easy one costs.
constexpr uint64_t kFirstPositionBudget = 2000;
constexpr uint64_t kBudgetGrowth = 4;
// The bounds of a position that a round leaves unsolved get its budget divided by this.
constexpr uint64_t kShareOfBounds = 4;

EdgeSet AsSet(uint64_t mask) { return EdgeSet::FromMask(mask); }
const EdgeSet& AsSet(const EdgeSet& edges) { return edges; }
void Assign(const EdgeSet& edges, uint64_t& mask) { mask = edges.mask(); }
void Assign(const EdgeSet& edges, EdgeSet& set) { set = edges; }

template <typename Edges>
void EvaluateMoves(const Position& position, int margin, const EvaluateOptions& options,
                   Solver& solver, size_t index, Evaluations<Edges>& all) {
  EdgeSet best_moves;
  size_t next = options.with_move_margins ? all.first_move[index] : 0;
  for (const Edge move : position.Undrawn()) {
    if (options.with_move_margins) {
      const int move_margin = solver.MarginOf(position, move);
      all.move_margins[next++] = static_cast<int8_t>(move_margin);
      if (move_margin == margin) best_moves.Add(move);
    } else if (solver.Reaches(position, move, margin)) {
      best_moves.Add(move);
    }
  }
  if (options.with_best_moves) Assign(best_moves, all.best_moves[index]);
}

// Targets far from the margin are the cheapest to decide, so the bounds close in from both ends.
void TightenBounds(const Position& position, uint64_t nodes, Solver& solver) {
  Bounds bounds = solver.Known(position);
  for (const bool raises : {true, false}) {
    solver.TryWithin(nodes / 2, [&] {
      while (!bounds.IsExact())
        bounds = bounds.With(solver.Decide(position, raises ? bounds.lower + 2 : bounds.upper));
    });
  }
}

}  // namespace

template <typename Edges>
Evaluations<Edges> Evaluate(const Grid& grid, Rules rules, const std::vector<Edges>& positions,
                            const EvaluateOptions& options, Solver& solver) {
  const size_t count = positions.size();
  Evaluations<Edges> all;
  all.solved.resize(count);
  all.margins.resize(count);
  all.best_moves.resize(options.with_best_moves ? count : 0);
  if (options.with_move_margins) {
    all.first_move.resize(count + 1);
    for (size_t i = 0; i < count; ++i) {
      all.first_move[i + 1] = all.first_move[i] + grid.edge_count() - AsSet(positions[i]).size();
    }
    all.move_margins.resize(all.first_move.back());
  }
  const auto set_bounds = [&](size_t i, Bounds bounds) {
    if (!options.with_bounds) return;
    all.lowest_margins[i] = static_cast<int8_t>(std::max<int>(bounds.lower, all.lowest_margins[i]));
    all.highest_margins[i] =
        static_cast<int8_t>(std::min<int>(bounds.upper, all.highest_margins[i]));
  };
  for (size_t i = 0; options.with_bounds && i < count; ++i) {
    const auto open = static_cast<int8_t>(Position{grid, rules, AsSet(positions[i])}.OpenBoxes());
    all.lowest_margins.push_back(static_cast<int8_t>(-open));
    all.highest_margins.push_back(open);
  }
  const auto evaluate = [&](size_t i) {
    const Position position = {grid, rules, AsSet(positions[i])};
    const int margin = solver.Margin(position);
    if (options.with_best_moves || options.with_move_margins) {
      EvaluateMoves(position, margin, options, solver, i, all);
    }
    all.margins[i] = static_cast<int8_t>(margin);
    all.solved[i] = 1;
    set_bounds(i, {margin, margin});
  };
  try {
    if (solver.has_table()) {
      for (size_t i = 0; i < count; ++i) {
        if (i % 1024 == 1023) solver.Checkpoint();
        evaluate(i);
      }
      return all;
    }

    std::vector<uint32_t> unsolved(count);
    std::iota(unsolved.begin(), unsolved.end(), 0);
    std::vector<uint8_t> drawn(count);
    std::ranges::transform(positions, drawn.begin(), [](const Edges& edges) {
      return static_cast<uint8_t>(AsSet(edges).size());
    });
    std::ranges::stable_sort(unsolved, std::greater(), [&](uint32_t i) { return drawn[i]; });
    for (uint64_t node_budget = kFirstPositionBudget; !unsolved.empty();
         node_budget *= kBudgetGrowth) {
      std::erase_if(unsolved, [&](size_t i) {
        solver.Checkpoint();
        const bool solved = solver.TryWithin(node_budget, [&] { evaluate(i); });
        if (solved || !options.with_bounds) return solved;
        const Position position = {grid, rules, AsSet(positions[i])};
        TightenBounds(position, node_budget / kShareOfBounds, solver);
        set_bounds(i, solver.Known(position));
        return false;
      });
    }
  } catch (const OutOfTime&) {  // The rest stay unsolved.
  }
  return all;
}

template Evaluations<uint64_t> Evaluate(const Grid&, Rules, const std::vector<uint64_t>&,
                                        const EvaluateOptions&, Solver&);
template Evaluations<EdgeSet> Evaluate(const Grid&, Rules, const std::vector<EdgeSet>&,
                                       const EvaluateOptions&, Solver&);

}  // namespace pegbox::boxes
