#include "server/games/boxes/review/review.h"

#include <algorithm>

#include "server/games/boxes/analysis/tree_search.h"
#include "server/games/boxes/review/reason_text.h"

namespace pegbox::boxes {
namespace {

// How much searching a reason may do while verdicts are still to come: about a millisecond.
constexpr uint64_t kQuickReasonNodes = 5'000;
// With at most this many edges undrawn, a verdict takes about as long as an estimate.
constexpr int kQuickUndrawn = 16;

Verdict Judge(const Game& before, Edge move, Solver& solver) {
  const Position& position = before.position();
  const int best_margin = solver.Margin(position);
  const int margin = solver.MarginOf(position, move);
  const Scores scores = before.FinalScores(margin);
  const Edge best_move = margin == best_margin ? move : solver.MoveReaching(position, best_margin);
  return {.boxes_lost = (best_margin - margin) / 2,
          .best_move = best_move,
          .best_move_kind = KindOf(position, best_move),
          .scores = scores,
          .changed_winner = scores.winner() != before.FinalScores(best_margin).winner()};
}

Mistake MistakeOf(const Game& before, Edge move, const Verdict& verdict) {
  const auto lead = [&](Scores scores) {
    return scores.Of(before.to_move()) - scores.Of(Opponent(before.to_move()));
  };
  const int margin = lead(verdict.scores) - lead(before.scores());
  return {before.position(), move, margin, verdict.best_move, margin + 2 * verdict.boxes_lost};
}

// Gives a verdict to each move from the one before `end` back to `first`, and a reason to each
// mistake.
//
// Verdicts come first. But on a large grid they use all the time there is, so a reason is also
// tried straight after its verdict, when nearly all that it asks has just been proven. One that
// would take longer waits until every verdict is in.
void AddVerdicts(const std::vector<Game>& games, size_t first, size_t end, Solver& solver,
                 std::vector<ReviewedMove>& review) {
  std::vector<size_t> waiting;
  const auto mistake = [&](size_t i) {
    return MistakeOf(games[i], review[i].move, *review[i].verdict);
  };
  const auto explain = [&](size_t i) {
    review[i].verdict->reason = Sentence(FullReason(mistake(i), solver));
  };
  try {
    for (size_t i = end; i-- > first;) {
      review[i].verdict = Judge(games[i], review[i].move, solver);
      if (review[i].verdict->boxes_lost == 0) continue;
      waiting.push_back(i);
      if (solver.TryWithin(kQuickReasonNodes, [&] { explain(i); })) waiting.pop_back();
    }
    for (; !waiting.empty(); waiting.pop_back()) explain(waiting.back());
  } catch (const OutOfTime&) {  // The earlier moves get no verdict.
    for (const size_t i : waiting) review[i].verdict->reason = Sentence(PlainReason(mistake(i)));
    throw;
  }
}

// What is known of a position without a search of its own.
struct QuickValue {
  Bounds margin;
  std::optional<Estimate> estimate = {};
};

// Fills each move's outlook. Both lists have an item for the game before each move, and one for the
// game after the last.
//
// A player can always repeat the move that was played. So the first player's lead is no lower
// before one of their moves than after it, and no higher before one of the opponent's. That carries
// bounds to the positions that were not solved, from both directions.
void AddOutlooks(const std::vector<Game>& games, const std::vector<QuickValue>& quick_values,
                 std::vector<ReviewedMove>& review) {
  std::vector<Outlook> outlooks;
  outlooks.reserve(games.size());
  for (size_t i = 0; i < games.size(); ++i) {
    outlooks.push_back(Outlook::Of(games[i], quick_values[i].margin));
  }
  for (size_t i = 0; i < review.size(); ++i) {
    if (const std::optional<Verdict>& verdict = review[i].verdict) {
      const int lead = verdict->scores.first - verdict->scores.second;
      const int best = lead + (review[i].player == Player::kFirst ? 2 : -2) * verdict->boxes_lost;
      outlooks[i] = {best, best};
      outlooks[i + 1] = {lead, lead};
    }
  }
  const auto carry_across = [&](size_t i) {
    const bool by_first = review[i].player == Player::kFirst;
    Outlook& higher = outlooks[by_first ? i : i + 1];
    Outlook& lower = outlooks[by_first ? i + 1 : i];
    higher.lowest_lead = std::max(higher.lowest_lead, lower.lowest_lead);
    lower.highest_lead = std::min(lower.highest_lead, higher.highest_lead);
  };
  for (size_t i = review.size(); i-- > 0;) carry_across(i);
  for (size_t i = 0; i < review.size(); ++i) {
    carry_across(i);
    review[i].outlook = outlooks[i + 1];
    review[i].estimate =
        EstimatedResult::Of(games[i + 1], outlooks[i + 1], quick_values[i + 1].estimate);
  }
}

// Fills the QuickValue of each game up to `last`. That takes tens of milliseconds at most.
void AddQuickValues(const std::vector<Game>& games, size_t last, Solver& solver,
                    std::vector<QuickValue>& quick_values) {
  constexpr size_t kKnownPerCheckpoint = 64;
  const bool estimates = solver.network() != nullptr && !solver.has_table();
  for (size_t i = 0; i <= last; ++i) {
    const Game& game = games[i];
    if (estimates || (i % kKnownPerCheckpoint == 0 && !solver.has_table())) solver.Checkpoint();
    quick_values[i].margin = solver.Known(game.position());
    if (i == 0 || game.IsOver() || !estimates) continue;
    quick_values[i].estimate =
        TreeSearch(game.position(), game.LeadOfMover(), 0, solver, TreeSearch::Proofs::kNone)
            .estimate();
  }
}

// All the work that takes time. It throws OutOfTime, and leaves what it has found so far.
void Examine(const std::vector<Game>& games, Solver& solver, std::vector<QuickValue>& quick_values,
             std::vector<ReviewedMove>& review) {
  if (!solver.has_table()) solver.Checkpoint();
  size_t first = games.size();
  while (first > 0 && solver.CanSolve(games[first - 1].position())) --first;
  if (first < games.size()) solver.Expect(games[first].position());
  // The estimates come after the quick verdicts, and before those that may take all the time.
  size_t first_quick = review.size();
  while (first_quick > first && games[first_quick - 1].position().UndrawnCount() <= kQuickUndrawn) {
    --first_quick;
  }
  AddVerdicts(games, first_quick, review.size(), solver, review);
  AddQuickValues(games, first_quick, solver, quick_values);
  AddVerdicts(games, first, first_quick, solver, review);
}

}  // namespace

std::vector<ReviewedMove> Review(const Game& start, std::span<const Edge> moves, Solver& solver) {
  std::vector<ReviewedMove> review;
  std::vector<Game> games = {start};
  for (const Edge move : moves) {
    Game game = games.back();
    review.push_back(
        {move, game.to_move(), KindOf(game.position(), move), {}, std::nullopt, std::nullopt});
    game.Play(move);
    games.push_back(game);
  }
  std::vector<QuickValue> quick_values;
  quick_values.reserve(games.size());
  for (const Game& game : games) {
    const int open = game.position().OpenBoxes();
    quick_values.push_back({{-open, open}});
  }
  try {
    Examine(games, solver, quick_values, review);
  } catch (const OutOfTime&) {
    // A crowd of reviews may run out of time together, so little more is done. Only the positions
    // around the move that was being judged can have new bounds.
    const size_t end =
        std::ranges::count_if(review, [](const ReviewedMove& move) { return !move.verdict; });
    for (size_t i = std::max<size_t>(end, 1) - 1; i <= end; ++i) {
      quick_values[i].margin = quick_values[i].margin.With(solver.Known(games[i].position()));
    }
  }
  AddOutlooks(games, quick_values, review);
  return review;
}

}  // namespace pegbox::boxes
