#include "client/training/self_play.h"

#include <algorithm>
#include <cmath>

#include "server/games/boxes/rules/captures.h"

namespace pegbox::boxes {
namespace {

// One move in this many (in twice as many, for CarelessChoice()) is chosen with more noise, and so
// may give away a box or two, or be any move at all under the alternating rule.
constexpr int kMovesPerSacrifice = 8;

// The turn after `link` is cut. Whoever is given a long chain takes it all or hands back its end,
// as `hands_back` says.
Turn After(const Turn& turn, const LinkGraph::Link& link, bool hands_back) {
  Position position = turn.position.After(link.edge);
  if (link.payoff.points < 0) TakeBoxesBeside(position, link.edge);
  const int lead = turn.lead + link.payoff.points;
  return {position, hands_back && link.payoff.fee > 0 ? lead + 2 * link.payoff.fee : -lead};
}

}  // namespace

Grid SelfPlay::SomeGrid() {
  const int roll = Roll(0, 99);
  if (roll < 40) return {5, 5};
  if (roll < 55) return {6, 6};
  if (roll < 63) return {7, 7};
  if (roll < 95) return {Roll(3, 7), Roll(4, 7)};
  return {Roll(1, kMaxGridSide), Roll(5, kMaxGridSide)};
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

std::vector<Turn> SelfPlay::PlayOn(Turn turn, int links, int network_links) {
  std::vector<Turn> turns;
  while (turn.graph.AttachedLinks() > links) {
    const bool asks = network_ != nullptr && turn.graph.AttachedLinks() <= network_links;
    const size_t choice = asks ? NetworkChoice(turn) : CarelessChoice(turn);
    turn = After(turn, turn.graph.links[choice], Roll(0, 1) == 0);
    turns.push_back(turn);
  }
  return turns;
}

std::vector<Turn> SelfPlay::Opening(int links) {
  // Some games start with uneven scores, so that the network learns what a lead is worth.
  const Turn start = {{SomeGrid(), rules_}, Roll(0, 4) == 0 ? Roll(-4, 4) : 0};
  std::vector<Turn> turns = PlayOn(start, links, links + Roll(0, 40));
  turns.insert(turns.begin(), start);
  return turns;
}

std::vector<Turn> SelfPlay::Continuation(const Turn& start, int links) {
  return PlayOn(start, links, kMaxEdges);
}

}  // namespace pegbox::boxes
