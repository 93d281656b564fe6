// The calls about peg solitaire: each checks its request, asks the solver, and writes its reply.
#include <optional>
#include <span>
#include <utility>

#include "pegbox/v1/pegs.pb.h"
#include "server/api/fields.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/pegs_tasks.h"

namespace pegbox::api {
namespace {

using engine::Engine;
using engine::PegsWork;
using engine::Task;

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

Task ScoreBoard(Engine& engine, const v1::ScoreBoardRequest& request) {
  const pegs::Shape shape = ReadShape(request);
  const pegs::Board board = ReadField("board", [&] { return shape.ParseBoard(request.board()); });
  std::optional<pegs::Board> goal;
  if (!request.goal().empty()) {
    goal = ReadField("goal", [&] { return shape.ParseBoard(request.goal()); });
  }
  const auto solve = [board, with_solution = request.with_solution(),
                      with_move_values = request.with_move_values()](const PegsWork& work,
                                                                     pegs::Solver& solver) {
    v1::ScoreBoardResponse response;
    response.set_rules(ToMessage(work.game.rules()));
    const std::optional<int> score = solver.Score(board);
    if (score) response.set_score(*score);
    response.set_goal_unreachable(!score);
    if (with_solution) {
      for (const pegs::Move move : solver.Solution(board)) {
        WriteMove(work.game, move, *response.add_solution());
      }
    }
    if (with_move_values) {
      for (const pegs::MoveValue& value : solver.MoveValues(board)) {
        v1::PegMoveValue& message = *response.add_move_values();
        WriteMove(work.game, value.move, *message.mutable_move());
        message.set_score(value.score);
      }
    }
    return response.SerializeAsString();
  };
  return PegsTask(engine, {ReadGame(request, engine.options().weight_sets, shape, goal), {board}},
                  solve);
}

Task BatchScoreBoards(Engine& engine, const v1::BatchScoreBoardsRequest& request) {
  CheckBatchSize("boards", request.boards_size(), kMaxBatchMasks);
  const pegs::Shape shape = ReadShape(request);
  std::vector<pegs::Board> boards;
  boards.reserve(request.boards_size());
  ReadEach("boards", request.boards(),
           [&](uint64_t mask) { boards.push_back(shape.BoardOfMask(mask)); });
  const auto solve = [](const PegsWork& work, pegs::Solver& solver) {
    v1::BatchScoreBoardsResponse response;
    response.set_rules(ToMessage(work.game.rules()));
    auto& scores = *response.mutable_scores();
    scores.Reserve(static_cast<int>(work.boards.size()));
    // The game has no goal, so every board has a score.
    for (const pegs::Board board : work.boards) scores.AddAlreadyReserved(*solver.Score(board));
    return response.SerializeAsString();
  };
  pegs::Game game = ReadGame(request, engine.options().weight_sets, shape, std::nullopt);
  return PegsTask(engine, {std::move(game), std::move(boards)}, solve);
}

}  // namespace

std::vector<Method> PegsMethods() {
  return {{"ScoreBoard", ParseAnd<v1::ScoreBoardRequest, ScoreBoard>},
          {"BatchScoreBoards", ParseAnd<v1::BatchScoreBoardsRequest, BatchScoreBoards>,
           Method::Kind::kBatch}};
}

}  // namespace pegbox::api
