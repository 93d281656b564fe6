#include "server/games/boxes/bot/rules_of_thumb.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "server/games/boxes/rules/captures.h"

namespace pegbox::boxes {
namespace {

// The undrawn edges with the highest `merit`.
template <typename Merit>
std::vector<Edge> BestBy(const Position& position, Merit merit) {
  std::vector<Edge> best;
  int best_merit = 0;
  for (const Edge move : position.Undrawn()) {
    const int value = merit(move);
    if (best.empty() || value > best_merit) {
      best.clear();
      best_merit = value;
    }
    if (value == best_merit) best.push_back(move);
  }
  return best;
}

// Among equal gifts, the edge between two boxes is the one that the opponent cannot hand back.
std::vector<Edge> SmallestGifts(const Position& position) {
  return BestBy(position, [&](Edge move) {
    return position.BoxesOfferedBy(move) - 3 * BoxesGivenBy(position, move);
  });
}

// A guess at the margin when no box is on offer and the players open the smallest thing in turn.
int GuessMargin(const Position& position) {
  if (position.UndrawnCount() == 0) return 0;
  const Edge move = SmallestGifts(position).front();
  Position rest = position.After(move);
  const int given = TakeBoxesBeside(rest, move);
  const int after = GuessMargin(rest);
  if (given <= 2) return -given - after;
  const bool is_loop = position.UndrawnCount() - rest.UndrawnCount() == given;
  return -std::max(given + after, given - (is_loop ? 8 : 4) - after);
}

// The edge that hands back what is on offer, when that is just the last two boxes of a chain or
// the last four of a loop, and moving first in the rest looks worse than losing them.
std::optional<Edge> MoveKeepingControl(const Position& position) {
  Position rest = position;
  const int on_offer = TakeAllBoxes(rest);
  const EdgeSet used = rest.drawn.Without(position.drawn);
  const bool chain_end = on_offer == 2 && used.size() == 2;
  const bool loop_end = on_offer == 4 && used.size() == 3;
  if (!chain_end && !loop_end) return std::nullopt;
  for (const Edge move : used) {
    if (position.BoxesWonBy(move) == 0 && GuessMargin(rest) < -on_offer) return move;
  }
  return std::nullopt;
}

// Captures; those that leave the end of a chain or a loop to decide on come last.
std::vector<Edge> Captures(const Position& position) {
  return BestBy(position, [&](Edge move) {
    if (position.BoxesWonBy(move) == 0) return 0;
    if (position.BoxesOfferedBy(move) == 0) return 4;
    Position rest = position.After(move);
    const int more = TakeBoxesBeside(rest, move);
    const bool is_loop = position.UndrawnCount() - rest.UndrawnCount() == more;
    if (more != (is_loop ? 3 : 1)) return 3;
    return is_loop ? 2 : 1;
  });
}

std::vector<Edge> Candidates(const Position& position, Control control) {
  if (position.rules == Rules::kAlternating) {
    return BestBy(position, [&](Edge move) {
      return 3 * position.BoxesWonBy(move) - position.BoxesOfferedBy(move);
    });
  }
  if (!HasBoxOnOffer(position)) return SmallestGifts(position);
  const auto decline = control == Control::kKeep ? MoveKeepingControl(position) : std::nullopt;
  return decline ? std::vector{*decline} : Captures(position);
}

}  // namespace

Edge AnyUndrawnEdge(const Position& position, std::mt19937_64& random) {
  const std::vector<Edge> all = BestBy(position, [](Edge) { return 0; });
  return all[random() % all.size()];
}

Edge MoveByRulesOfThumb(const Position& position, Control control, std::mt19937_64& random) {
  const std::vector<Edge> candidates = Candidates(position, control);
  return candidates[random() % candidates.size()];
}

Edge SomeSafeEdge(const Position& position, std::mt19937_64& random) {
  const std::vector<Edge> safe = BestBy(position, [&](Edge move) {
    return -position.BoxesWonBy(move) - position.BoxesOfferedBy(move);
  });
  return safe[random() % safe.size()];
}

}  // namespace pegbox::boxes
