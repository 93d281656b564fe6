// Converts between the Protobuf messages and the game's types, for the Dots and Boxes calls.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/fields.h"
#include "server/base/units.h"
#include "server/engine/tasks/boxes_tasks.h"
#include "server/games/boxes/analysis/outlook.h"
#include "server/games/boxes/rules/game.h"
#include "server/games/boxes/rules/move_kind.h"

namespace pegbox::api {

// The Read functions throw an Error of kInvalidArgument that names the fault.

boxes::Rules ReadRules(v1::BoxesRules rules);
boxes::Player ReadPlayer(v1::Player player);
boxes::Edge ReadEdge(const boxes::Grid& grid, const v1::Edge& message);
// Edges in the form of `wide_positions`.
boxes::EdgeSet ReadEdges(const boxes::Grid& grid, const std::string& bytes);
// Throws if the position is too large for a call that must answer exactly.
void CheckExactLimits(const boxes::Position& position);

v1::BoxesRules ToMessage(boxes::Rules rules);
v1::Player ToMessage(boxes::Player player);
v1::Winner ToMessage(boxes::Winner winner);
v1::MoveKind ToMessage(boxes::MoveKind kind);
void WriteEdge(const boxes::Grid& grid, boxes::Edge edge, v1::Edge& message);
// An outlook is the proven bounds on the first player's final lead.
void WriteOutlook(const boxes::Outlook& outlook, std::optional<boxes::EstimatedResult> estimate,
                  v1::Outlook& message);

template <typename Request>
std::optional<boxes::Grid> ReadSize(const Request& request) {
  if (request.rows() == 0 && request.columns() == 0) return std::nullopt;
  if (request.rows() == 0 || request.columns() == 0) {
    throw InvalidArgument("give both or neither (they are {} and {})", request.rows(),
                          request.columns())
        .InField("rows and columns");
  }
  return ReadField("rows and columns",
                   [&] { return boxes::Grid(request.rows(), request.columns()); });
}

template <typename Request>
boxes::Grid ReadGrid(const Request& request) {
  const std::optional<boxes::Grid> grid = ReadSize(request);
  if (!grid) return {3, 3};
  if (request.rules() == v1::BOXES_RULES_UNSPECIFIED) {
    throw InvalidArgument(
        "required when a size is named (BOXES_RULES_CLASSIC, where a player who wins a box "
        "moves again, or BOXES_RULES_ALTERNATING)")
        .InField("rules");
  }
  return *grid;
}

template <typename Request>
boxes::Game ReadStart(const Request& request) {
  const boxes::Grid grid = ReadGrid(request);
  const boxes::Rules rules = ReadRules(request.rules());
  if (!request.has_start()) return {grid, rules};

  const v1::StartPosition& message = request.start();
  // Playing the edges out finds any that is repeated.
  boxes::Game drawing(grid, rules);
  ReadEach("start.edges", message.edges(),
           [&](const v1::Edge& edge) { drawing.Play(ReadEdge(grid, edge)); });
  if (!message.edges().empty() && message.to_move() == v1::PLAYER_UNSPECIFIED) {
    throw InvalidArgument("required once the start has edges (PLAYER_FIRST or PLAYER_SECOND)")
        .InField("start.to_move");
  }
  const boxes::Start start{drawing.position().drawn, message.first_score(), message.second_score(),
                           ReadPlayer(message.to_move()), message.ignore_closed_boxes()};
  return ReadField("start", [&] { return boxes::Game(grid, rules, start); });
}

// The game after the request's `moves` have been played from its start.
template <typename Request>
boxes::Game ReadGame(const Request& request) {
  boxes::Game game = ReadStart(request);
  ReadEach("moves", request.moves(),
           [&](const v1::Edge& edge) { game.Play(ReadEdge(game.grid(), edge)); });
  return game;
}

template <typename Message>
void WriteScores(boxes::Scores scores, Message& message) {
  message.set_first_score(scores.first);
  message.set_second_score(scores.second);
}

// For AnalyzePosition and ChooseMove.
inline constexpr Duration kDefaultTime = std::chrono::seconds(1);

// Sets the memory of work that says something of each of these moves.
inline void CountMoves(size_t moves, engine::BoxesWork& work) {
  work.bytes = moves * 256;
  work.reply_bytes = moves * 64;
}

// Roughly how many table reads it takes to play a best line to the end, when every move is chosen
// by reading all the remaining edges.
inline size_t TableReadsForBestLine(const boxes::Position& position) {
  const size_t undrawn = position.UndrawnCount();
  return undrawn * (undrawn + 1) / 2;
}

}  // namespace pegbox::api
