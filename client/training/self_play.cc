#include "client/training/self_play.h"

#include <algorithm>
#include <cmath>

#include "server/games/boxes/rules/captures.h"

namespace pegbox::boxes {
namespace {

// One move in this many (in twice as many, for CarelessChoice()) is chosen with more noise, and so
// may give away a box or two, or be any move at all under the alternating rule.
constexpr int kMovesPerSacrifice = 8;

// The most careless moves with which a game from the empty grid begins.
constexpr int kMostFirstMoves = 8;

}  // namespace

// Whoever is given a long chain takes it all or hands back its end, at random.
Turn SelfPlay::After(const Turn& turn, size_t link) {
  const Edge edge = turn.graph.links[link].edge;
  const auto [points, fee] = turn.graph.links[link].payoff;
  Position position = turn.position.After(edge);
  if (points < 0) TakeBoxesBeside(position, edge);
  const int lead = turn.lead + points;
  return {position, fee > 0 && Roll(0, 1) == 0 ? lead + 2 * fee : -lead};
}

// No game is played on 3x3 or 5x7, so that they can check a network.
Grid SelfPlay::SomeGrid() {
  const int roll = Roll(0, 99);
  if (roll < 44) return {5, 5};
  if (roll < 60) return {6, 6};
  if (roll < 68) return {7, 7};
  if (roll < 72) return {4, 4};
  if (roll < 74) return {3, 5};
  while (true) {
    const Grid grid = roll < 96 ? Grid(Roll(2, 7), Roll(4, 7))
                                : Grid(Roll(1, kMaxGridSide), Roll(8, kMaxGridSide));
    if (grid.box_count() != 35) return grid;
  }
}

size_t SelfPlay::CarelessChoice(const Turn& turn) {
  const bool sacrifices = Roll(1, kMovesPerSacrifice * 2) == 1;
  std::vector<int> appeal;
  for (const LinkGraph::Link& link : turn.graph.links) {
    const int offered = rules_ == Rules::kClassic ? 0 : turn.position.BoxesOfferedBy(link.edge);
    appeal.push_back(100 * (2 * link.payoff.points - offered) + Roll(0, sacrifices ? 999 : 99));
  }
  return std::ranges::max_element(appeal) - appeal.begin();
}

// Samples a move in proportion to a power of its odds of winning, by the Gumbel-max trick. `noise`
// is the temperature.
size_t SelfPlay::NetworkChoice(const Turn& turn) {
  const float noise = Roll(1, kMovesPerSacrifice) == 1 ? 2.0F : 0.7F;
  std::vector<float> appeal;
  for (const NetworkOutput& output : network_->Evaluate(turn.graph).of_links) {
    const float uniform = static_cast<float>(Roll(1, 9999)) / 10000;
    appeal.push_back(output.LogOddsAt(turn.lead) - noise * std::log(-std::log(uniform)));
  }
  return std::ranges::max_element(appeal) - appeal.begin();
}

Turn SelfPlay::Next(const Turn& turn) {
  return After(turn, network_ != nullptr ? NetworkChoice(turn) : CarelessChoice(turn));
}

Turn SelfPlay::Opening(std::pair<int, int> links) {
  // Some games start with uneven scores, so that the network learns what a lead is worth.
  Turn turn = {{SomeGrid(), rules_}, Roll(0, 6) == 0 ? Roll(-4, 4) : 0};
  const auto [least, most] = links;
  const int size = turn.graph.AttachedLinks();
  const int last = std::min(Roll(least, std::clamp(2 * size - least, least, most)),
                            size - std::max(0, Roll(-kMostFirstMoves / 2, kMostFirstMoves)));
  const int last_careless = last + std::max(0, Roll(-10, 30));
  while (turn.graph.AttachedLinks() > std::max(0, last)) {
    const bool is_careless =
        turn.graph.AttachedLinks() > std::min(last_careless, size - kMostFirstMoves);
    turn = is_careless ? After(turn, CarelessChoice(turn)) : Next(turn);
  }
  return turn;
}

}  // namespace pegbox::boxes
