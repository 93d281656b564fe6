#include "server/api/calls/boxes_messages.h"

#include "server/games/boxes/analysis/limits.h"
#include "server/games/boxes/search/reduced_graph.h"

namespace pegbox::api {

boxes::Rules ReadRules(v1::BoxesRules rules) {
  return rules == v1::BOXES_RULES_CLASSIC ? boxes::Rules::kClassic : boxes::Rules::kAlternating;
}

boxes::Player ReadPlayer(v1::Player player) {
  return player == v1::PLAYER_SECOND ? boxes::Player::kSecond : boxes::Player::kFirst;
}

boxes::Edge ReadEdge(const boxes::Grid& grid, const v1::Edge& message) {
  if (message.from_dot() == 0 && message.to_dot() == 0) {
    if (message.has_index()) return grid.EdgeNumbered(message.index());
    throw InvalidArgument("an edge needs from_dot and to_dot, or index");
  }
  const boxes::Edge edge = grid.EdgeBetween(message.from_dot(), message.to_dot());
  if (message.has_index() && message.index() != static_cast<uint32_t>(Index(edge))) {
    throw InvalidArgument(
        "index is {}, but the edge between dots {} and {} is edge {} on a {} grid", message.index(),
        message.from_dot(), message.to_dot(), Index(edge), grid.Name());
  }
  return edge;
}

boxes::EdgeSet ReadEdges(const boxes::Grid& grid, const std::string& bytes) {
  boxes::EdgeSet edges;
  for (int64_t byte = 0; byte < std::ssize(bytes); ++byte) {
    for (unsigned bits = static_cast<uint8_t>(bytes[byte]); bits != 0; bits &= bits - 1) {
      const int64_t number = 8 * byte + std::countr_zero(bits);
      if (number >= grid.edge_count()) grid.EdgeNumbered(number);  // Throws, with the reason.
      edges.Add(static_cast<boxes::Edge>(number));
    }
  }
  return edges;
}

void CheckExactLimits(const boxes::Position& position) {
  if (IsWithinExactLimits(position)) return;
  const std::string or_links =
      position.rules == boxes::Rules::kClassic
          ? fmt::format(", or at most {} links where this has {}", boxes::kMaxLinks,
                        boxes::ReducedGraph(position).links)
          : "";
  throw InvalidArgument(
      "{} edges of the {} grid are undrawn, and an exact answer needs at most {}{} "
      "(AnalyzePosition and ChooseMove take any position)",
      position.UndrawnCount(), position.grid.Name(), boxes::kMaxUndrawn, or_links);
}

v1::BoxesRules ToMessage(boxes::Rules rules) {
  return rules == boxes::Rules::kClassic ? v1::BOXES_RULES_CLASSIC : v1::BOXES_RULES_ALTERNATING;
}

v1::Player ToMessage(boxes::Player player) {
  return player == boxes::Player::kFirst ? v1::PLAYER_FIRST : v1::PLAYER_SECOND;
}

v1::Winner ToMessage(boxes::Winner winner) {
  if (winner == boxes::Winner::kDraw) return v1::WINNER_DRAW;
  return winner == boxes::Winner::kFirst ? v1::WINNER_FIRST : v1::WINNER_SECOND;
}

void WriteEdge(const boxes::Grid& grid, boxes::Edge edge, v1::Edge& message) {
  const auto [from_dot, to_dot] = grid.DotsOf(edge);
  message.set_from_dot(from_dot);
  message.set_to_dot(to_dot);
  message.set_index(Index(edge));
}

v1::MoveKind ToMessage(boxes::MoveKind kind) {
  using enum boxes::MoveKind;
  switch (kind) {
    case kCapture:
      return v1::MOVE_KIND_CAPTURE;
    case kDoubleDeal:
      return v1::MOVE_KIND_DOUBLE_DEAL;
    case kIgnoresBox:
      return v1::MOVE_KIND_IGNORES_BOX;
    case kSafe:
      return v1::MOVE_KIND_SAFE;
    case kShortSacrifice:
      return v1::MOVE_KIND_SHORT_SACRIFICE;
    case kOpensLoop:
      return v1::MOVE_KIND_OPENS_LOOP;
    case kOpensChain:
      return v1::MOVE_KIND_OPENS_CHAIN;
  }
  return v1::MOVE_KIND_UNSPECIFIED;
}

void WriteOutlook(const boxes::Outlook& outlook, std::optional<boxes::EstimatedResult> estimate,
                  v1::Outlook& message) {
  message.set_lowest_lead(outlook.lowest_lead);
  message.set_highest_lead(outlook.highest_lead);
  message.set_proven(outlook.proven());
  if (!estimate) return;
  message.set_estimated_lead(estimate->lead);
  message.set_first_win_chance(estimate->first_win_chance);
}

}  // namespace pegbox::api
