#include "server/api/boxes_messages.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "server/api/fields.h"
#include "server/api/limits.h"

namespace pegbox::api {
namespace {

constexpr Duration kDefaultReviewTime = std::chrono::seconds(5);
constexpr Duration kDefaultMoveTime = std::chrono::seconds(1);
constexpr int kMaskBits = 64;

template <typename Request>
boxes::Grid ReadGrid(const Request& request) {
  if (request.rows() == 0 && request.columns() == 0) return {3, 3};
  if (request.rows() == 0 || request.columns() == 0) {
    throw InvalidArgument("rows and columns: give both or neither (they are {} and {})",
                          request.rows(), request.columns());
  }
  const boxes::Grid grid =
      ReadField("rows and columns", [&] { return boxes::Grid(request.rows(), request.columns()); });
  if (request.rules() == v1::BOXES_RULES_UNSPECIFIED) {
    throw InvalidArgument(
        "rules: required when a size is named (BOXES_RULES_CLASSIC, where a player who wins a box "
        "moves again, or BOXES_RULES_ALTERNATING)");
  }
  return grid;
}

boxes::Rules ReadRules(v1::BoxesRules rules) {
  return rules == v1::BOXES_RULES_CLASSIC ? boxes::Rules::kClassic : boxes::Rules::kAlternating;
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
    throw InvalidArgument(
        "start.to_move: required once the start has edges (PLAYER_FIRST or PLAYER_SECOND)");
  }
  const boxes::Start start{
      drawing.position().drawn, message.first_score(), message.second_score(),
      message.to_move() == v1::PLAYER_SECOND ? boxes::Player::kSecond : boxes::Player::kFirst,
      message.ignore_closed_boxes()};
  return ReadField("start", [&] { return boxes::Game(grid, rules, start); });
}

// The game after its moves.
template <typename Request>
boxes::Game ReadGame(const Request& request) {
  boxes::Game game = ReadStart(request);
  ReadEach("moves", request.moves(),
           [&](const v1::Edge& edge) { game.Play(ReadEdge(game.grid(), edge)); });
  return game;
}

template <typename Request>
std::optional<Duration> ReadTimeLimit(const Request& request) {
  if (!request.has_time_limit()) return std::nullopt;
  const std::chrono::seconds seconds(request.time_limit().seconds());
  const std::chrono::nanoseconds nanos(request.time_limit().nanos());
  if (seconds.count() < 0 || nanos.count() < 0 || nanos >= std::chrono::seconds(1)) {
    throw InvalidArgument("time_limit: {} s and {} ns is not a duration of 0 or more, such as 1.5s",
                          seconds.count(), nanos.count());
  }
  return std::min(seconds, std::chrono::floor<std::chrono::seconds>(kForever)) + nanos;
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

template <typename Message>
void WriteScores(boxes::Scores scores, Message& message) {
  message.set_first_score(scores.first);
  message.set_second_score(scores.second);
}

}  // namespace

engine::PredictQuestion Read(const v1::PredictWinnerRequest& request) {
  const boxes::Game game = ReadGame(request);
  if (const int undrawn = game.position().UndrawnCount(); undrawn > boxes::kMaxUndrawn) {
    throw InvalidArgument(
        "moves: {} edges of the {} grid are undrawn, and an exact answer needs at most {} "
        "(ChooseMove takes any position)",
        undrawn, game.grid().Name(), boxes::kMaxUndrawn);
  }
  return {game, {request.with_best_line(), request.with_move_values()}};
}

std::vector<engine::PredictQuestion> Read(const v1::BatchPredictWinnersRequest& request) {
  CheckBatchSize("requests", request.requests_size(), kMaxBatchRequests);
  std::vector<engine::PredictQuestion> questions;
  questions.reserve(request.requests_size());
  try {
    for (const auto& item : request.requests()) questions.push_back(Read(item));
  } catch (const Error& error) {
    // The message starts with a field of the item.
    throw Error(error.code(), fmt::format("requests[{}].{}", questions.size(), error.what()));
  }
  return questions;
}

engine::EvaluateQuestion Read(const v1::EvaluatePositionsRequest& request) {
  CheckBatchSize("positions", request.positions_size(), kMaxBatchMasks);
  const boxes::Grid grid = ReadGrid(request);
  if (grid.edge_count() > kMaskBits) {
    throw InvalidArgument(
        "rows and columns: a {} grid has {} edges, and a mask holds at most {} (use "
        "BatchPredictWinners)",
        grid.Name(), grid.edge_count(), kMaskBits);
  }
  const uint64_t outside = ~grid.edges().mask();
  ReadEach("positions", request.positions(), [&](uint64_t mask) {
    if ((mask & outside) != 0) grid.EdgesOfMask(mask);  // Throws, with the reason.
  });
  return {grid,
          ReadRules(request.rules()),
          {request.positions().begin(), request.positions().end()},
          request.with_best_moves(),
          ReadTimeLimit(request)};
}

engine::ReviewQuestion Read(const v1::ReviewGameRequest& request) {
  const boxes::Game start = ReadStart(request);
  boxes::Game game = start;
  std::vector<boxes::Edge> moves;
  ReadEach("moves", request.moves(), [&](const v1::Edge& edge) {
    game.Play(moves.emplace_back(ReadEdge(game.grid(), edge)));
  });
  return {start, std::move(moves), ReadTimeLimit(request).value_or(kDefaultReviewTime)};
}

engine::MoveQuestion Read(const v1::ChooseMoveRequest& request) {
  const boxes::Game game = ReadGame(request);
  if (game.IsOver())
    throw InvalidArgument("moves: the game is over, so there is no move to choose");
  if (request.strength() > boxes::kMaxStrength) {
    throw InvalidArgument("strength: {} is not from {} to {}", request.strength(),
                          boxes::kMinStrength, boxes::kMaxStrength);
  }
  const int strength =
      request.strength() == 0 ? boxes::kMaxStrength : static_cast<int>(request.strength());
  return {game.position(), strength, request.seed(),
          ReadTimeLimit(request).value_or(kDefaultMoveTime)};
}

void Write(const boxes::Game& game, const boxes::Prediction& prediction,
           v1::PredictWinnerResponse& response) {
  response.set_rules(ToMessage(game.rules()));
  response.set_winner(ToMessage(prediction.scores.winner()));
  WriteScores(prediction.scores, response);
  if (prediction.best_move) {
    response.set_to_move(ToMessage(game.to_move()));
    WriteEdge(game.grid(), *prediction.best_move, *response.mutable_best_move());
  }
  for (const boxes::Edge edge : prediction.best_line) {
    WriteEdge(game.grid(), edge, *response.add_best_line());
  }
  for (const boxes::MoveValue& value : prediction.move_values) {
    v1::EdgeValue& message = *response.add_move_values();
    WriteEdge(game.grid(), value.move, *message.mutable_move());
    WriteScores(value.scores, message);
  }
}

void Write(boxes::Rules rules, EvaluationLists lists,
           const std::vector<boxes::Evaluation>& evaluations,
           v1::EvaluatePositionsResponse& response) {
  const auto fill = [&](auto& list, auto member) {
    const auto count = static_cast<int>(evaluations.size());
    list.Reserve(count);
    std::transform(evaluations.begin(), evaluations.end(), list.AddNAlreadyReserved(count),
                   std::mem_fn(member));
  };
  response.set_rules(ToMessage(rules));
  fill(*response.mutable_margins(), &boxes::Evaluation::margin);
  if (lists.best_moves) fill(*response.mutable_best_moves(), &boxes::Evaluation::best_moves);
  if (lists.solved) fill(*response.mutable_solved(), &boxes::Evaluation::solved);
}

void Write(const boxes::Position& start, const std::vector<boxes::ReviewedMove>& moves,
           v1::ReviewGameResponse& response) {
  response.set_rules(ToMessage(start.rules));
  for (const auto& [move, player, verdict] : moves) {
    v1::MoveReview& message = *response.add_moves();
    WriteEdge(start.grid, move, *message.mutable_move());
    message.set_player(ToMessage(player));
    if (!verdict) continue;
    message.set_solved(true);
    message.set_boxes_lost(verdict->boxes_lost);
    WriteEdge(start.grid, verdict->best_move, *message.mutable_best_move());
    WriteScores(verdict->scores, message);
    message.set_changed_winner(verdict->changed_winner);
  }
}

void Write(const boxes::Position& position, boxes::Choice choice,
           v1::ChooseMoveResponse& response) {
  response.set_rules(ToMessage(position.rules));
  WriteEdge(position.grid, choice.move, *response.mutable_move());
  response.set_proven(choice.proven);
}

}  // namespace pegbox::api
