#include "server/api/pegs_messages.h"

#include <optional>
#include <span>
#include <utility>

#include "server/api/fields.h"
#include "server/api/limits.h"

namespace pegbox::api {
namespace {

pegs::Shape ReadCustomShape(const v1::CustomShape& shape) {
  if (shape.lattice() == v1::LATTICE_UNSPECIFIED) {
    throw InvalidArgument("custom_shape.lattice: required (LATTICE_SQUARE or LATTICE_HEXAGONAL)");
  }
  const pegs::Lattice lattice =
      shape.lattice() == v1::LATTICE_SQUARE ? pegs::Lattice::kSquare : pegs::Lattice::kHexagonal;
  return ReadField("custom_shape.drawing",
                   [&] { return pegs::Shape::Drawn(lattice, shape.drawing()); });
}

template <typename Request>
pegs::Shape ReadShape(const Request& request) {
  const bool named = !request.shape().empty();
  if (!named && !request.has_custom_shape()) return pegs::Shape::Hex19();
  if (named && request.has_custom_shape()) {
    throw InvalidArgument("shape and custom_shape: give one or the other, not both");
  }
  pegs::Shape shape = named
                          ? ReadField("shape", [&] { return pegs::Shape::Named(request.shape()); })
                          : ReadCustomShape(request.custom_shape());
  if (request.rules() == v1::PEG_RULES_UNSPECIFIED) {
    throw InvalidArgument(
        "rules: required when a shape is named (PEG_RULES_FREE_REMOVAL or PEG_RULES_JUMPS_ONLY)");
  }
  return shape;
}

template <typename Request>
pegs::Game ReadGame(const Request& request, const engine::WeightSets& sets,
                    const pegs::Shape& shape, std::optional<pegs::Board> goal) {
  const pegs::Rules rules = request.rules() == v1::PEG_RULES_JUMPS_ONLY ? pegs::Rules::kJumpsOnly
                                                                        : pegs::Rules::kFreeRemoval;
  if (request.weight_set().empty()) {
    const std::span<const int32_t> values(request.weights().data(), request.weights().size());
    const pegs::Weights weights =
        values.empty() ? pegs::Weights::Unit(shape.cell_count()) : pegs::Weights(values);
    return ReadField("weights", [&] { return pegs::Game(shape, rules, weights, goal); });
  }
  if (!request.weights().empty()) {
    throw InvalidArgument("weights and weight_set: give one or the other, not both");
  }
  return ReadField("weight_set", [&] {
    return pegs::Game(shape, rules, engine::FindWeightSet(sets, request.weight_set()), goal);
  });
}

v1::PegRules ToMessage(pegs::Rules rules) {
  return rules == pegs::Rules::kJumpsOnly ? v1::PEG_RULES_JUMPS_ONLY : v1::PEG_RULES_FREE_REMOVAL;
}

void WriteMove(const pegs::Game& game, pegs::Move move, v1::PegMove& message) {
  message.set_from_cell(Number(move.from));
  if (move.is_removal()) return;
  message.set_over_cell(Number(move.over));
  message.set_to_cell(Number(move.to));
  message.set_points(game.Points(move));
}

}  // namespace

engine::BoardQuestion Read(const v1::ScoreBoardRequest& request, const engine::WeightSets& sets) {
  const pegs::Shape shape = ReadShape(request);
  const pegs::Board board = ReadField("board", [&] { return shape.ParseBoard(request.board()); });
  std::optional<pegs::Board> goal;
  if (!request.goal().empty()) {
    goal = ReadField("goal", [&] { return shape.ParseBoard(request.goal()); });
  }
  return {ReadGame(request, sets, shape, goal), board, request.with_solution(),
          request.with_move_values()};
}

engine::BoardsQuestion Read(const v1::BatchScoreBoardsRequest& request,
                            const engine::WeightSets& sets) {
  CheckBatchSize("boards", request.boards_size(), kMaxBatchMasks);
  const pegs::Shape shape = ReadShape(request);
  std::vector<pegs::Board> boards;
  boards.reserve(request.boards_size());
  ReadEach("boards", request.boards(),
           [&](uint64_t mask) { boards.push_back(shape.BoardOfMask(mask)); });
  return {ReadGame(request, sets, shape, std::nullopt), std::move(boards)};
}

void Write(const pegs::Game& game, const engine::BoardAnswer& answer,
           v1::ScoreBoardResponse& response) {
  response.set_rules(ToMessage(game.rules()));
  if (answer.score) response.set_score(*answer.score);
  response.set_goal_unreachable(!answer.score);
  for (const pegs::Move move : answer.solution) WriteMove(game, move, *response.add_solution());
  for (const pegs::MoveValue& value : answer.move_values) {
    v1::PegMoveValue& message = *response.add_move_values();
    WriteMove(game, value.move, *message.mutable_move());
    message.set_score(value.score);
  }
}

void Write(pegs::Rules rules, const std::vector<int>& scores,
           v1::BatchScoreBoardsResponse& response) {
  response.set_rules(ToMessage(rules));
  response.mutable_scores()->Add(scores.begin(), scores.end());
}

}  // namespace pegbox::api
