#include "server/games/boxes/analysis/analyze.h"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace pegbox::boxes {
namespace {

// The last tie-break between moves, higher first: the order of MoveKind, but with the moves that
// ignore a box last.
int Appeal(MoveKind kind) {
  return -(kind == MoveKind::kIgnoresBox ? static_cast<int>(MoveKind::kOpensChain) + 1
                                         : static_cast<int>(kind));
}

std::vector<MoveAnalysis> MovesBestFirst(const Game& game, const AnytimeSearch& search) {
  const RootMoveBounds& root_bounds = search.root_bounds();
  const std::vector<MoveKind> kinds = KindsOf(game.position());
  std::vector<MoveAnalysis> moves;
  moves.reserve(kinds.size());
  for (const Edge move : game.position().Undrawn()) {
    const size_t i = moves.size();
    const Outlook outlook = Outlook::Of(game, root_bounds.move_margins()[i]);
    moves.push_back(
        {move, kinds[i], outlook, EstimatedResult::Of(game, outlook, search.EstimateOf(move))});
  }
  const Edge best = search.move();
  const bool by_estimates = std::ranges::all_of(
      moves, [](const MoveAnalysis& move) { return move.estimate.has_value(); });
  const bool for_first = game.to_move() == Player::kFirst;
  const float sign = for_first ? 1 : -1;
  std::ranges::stable_sort(moves, std::greater(), [&](const MoveAnalysis& move) {
    const auto [lowest, highest] = move.outlook;
    const auto [lead, chance] = by_estimates ? *move.estimate : EstimatedResult{};
    return std::tuple(move.move == best, sign * chance, sign * lead, for_first ? lowest : -highest,
                      for_first ? highest : -lowest, Appeal(move.kind));
  });
  return moves;
}

Analysis AnalysisOf(const Game& game, const AnytimeSearch& search) {
  const Outlook outlook = Outlook::Of(game, search.root_bounds().margin());
  return {outlook, EstimatedResult::Of(game, outlook, search.estimate()),
          MovesBestFirst(game, search), search.Line(), search.nodes()};
}

}  // namespace

Analysis Analyze(const Game& game, std::optional<Edge> guess, bool with_move_outlooks,
                 Solver& solver, const std::function<void(const Analysis&)>& on_progress) {
  assert(guess.has_value() != game.IsOver());
  if (!guess) {
    const Outlook outlook = Outlook::Of(game, {0, 0});
    return {outlook, EstimatedResult::Of(game, outlook, std::nullopt), {}, {}, 0};
  }
  AnytimeSearch search(game, *guess, std::nullopt, solver);
  const std::function<void()> report = [&] { on_progress(AnalysisOf(game, search)); };
  search.SearchAllMoves(with_move_outlooks, on_progress ? report : nullptr);
  return AnalysisOf(game, search);
}

}  // namespace pegbox::boxes
