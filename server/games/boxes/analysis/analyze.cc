#include "server/games/boxes/analysis/analyze.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "server/games/boxes/analysis/appraisal.h"

namespace pegbox::boxes {
namespace {

// In nodes, for one move. Each round doubles it, so a hard move does not hold up the easy ones.
constexpr uint64_t kFirstEffort = 1 << 10;
// In nodes, for all the moves together: some milliseconds.
constexpr uint64_t kBriefLook = 1 << 14;
constexpr uint64_t kNoLimit = uint64_t{1} << 62;

// A move, and bounds on the margin of a mover who starts with it.
struct Candidate {
  Edge move;
  MoveKind kind;
  Bounds margin;
};

// The questions about every move's winner come before any about a size of win.
void SolveMoves(const Game& game, std::vector<Candidate>& candidates, Solver& solver) {
  const auto solve_each = [&](auto is_settled) {
    for (uint64_t effort = kFirstEffort; !std::ranges::all_of(candidates, is_settled);
         effort *= 2) {
      for (Candidate& candidate : candidates) {
        Bounds& margin = candidate.margin;
        solver.TryWithin(effort, [&] {
          while (!is_settled(candidate)) {
            margin = margin.With(
                solver.Decide(game.position(), candidate.move, NextTarget(game, margin)));
          }
        });
      }
    }
  };
  solve_each([&](const Candidate& candidate) {
    return game.FinalScores(candidate.margin.lower).winner() ==
           game.FinalScores(candidate.margin.upper).winner();
  });
  solve_each([](const Candidate& candidate) { return candidate.margin.IsExact(); });
}

// Orders the moves that nothing proven tells apart.
int Appeal(MoveKind kind) {
  return kind == MoveKind::kIgnoresBox ? -static_cast<int>(MoveKind::kOpensChain) - 1
                                       : -static_cast<int>(kind);
}

}  // namespace

Analysis Analyze(const Game& game, std::optional<Edge> guess, bool with_move_outlooks,
                 Solver& solver) {
  assert(guess.has_value() != game.IsOver());
  if (!guess) return {Outlook::Of(game, {0, 0}), {}};

  const Position& position = game.position();
  Appraisal appraisal(game, *guess, solver);
  std::optional<Edge> preferred;
  std::vector<Candidate> candidates;
  const std::vector<MoveKind> kinds = KindsOf(position);
  for (const Edge move : position.Undrawn()) {
    candidates.push_back({move, kinds[candidates.size()], {-kMaxBoxes, kMaxBoxes}});
  }
  const auto catch_up = [&] {
    const auto [lower, upper] = appraisal.margin();
    for (auto& [move, kind, margin] : candidates) {
      const bool secures = move == appraisal.move() || move == preferred;
      margin = margin.With(solver.Known(position, move));
      margin = margin.With({secures ? lower : margin.lower, upper});
    }
  };

  try {
    if (solver.CanSolve(position)) {
      appraisal.Tighten();
      preferred = solver.MoveReaching(position, appraisal.margin().lower);
      catch_up();
      solver.Remember(position);
      solver.TryWithin(with_move_outlooks ? kNoLimit : kBriefLook,
                       [&] { SolveMoves(game, candidates, solver); });
    }
  } catch (const OutOfTime&) {  // What is proven so far stands.
  }
  catch_up();

  // A search that was cut short may have proven more of one move than of the position.
  const Edge first = preferred.value_or(appraisal.move());
  const auto rank = [&](const Candidate& candidate) {
    const auto [lower, upper] = candidate.margin;
    return std::tuple(lower, candidate.move == first, upper, Appeal(candidate.kind));
  };
  std::ranges::stable_sort(candidates, std::greater(), rank);
  Analysis analysis = {
      Outlook::Of(game, {candidates.front().margin.lower, appraisal.margin().upper}), {}};
  for (const auto& [move, kind, margin] : candidates) {
    assert(margin.IsValid());
    analysis.moves.push_back({move, kind, Outlook::Of(game, margin)});
  }
  return analysis;
}

}  // namespace pegbox::boxes
