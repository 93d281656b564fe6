// The calls about Dots and Boxes: each checks its request, asks the solver, and writes its reply.
#include <algorithm>
#include <bit>
#include <functional>
#include <memory>
#include <optional>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/fields.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/boxes_tasks.h"
#include "server/games/boxes/analysis/evaluate.h"
#include "server/games/boxes/analysis/predict.h"
#include "server/games/boxes/analysis/review.h"
#include "server/games/boxes/play/choose_move.h"

namespace pegbox::api {
namespace {

using engine::BoxesWork;
using engine::Engine;
using engine::Task;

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

// Each move of a line is chosen from all that are left.
size_t ReadsOfLine(const boxes::Position& position) {
  const size_t undrawn = position.UndrawnCount();
  return undrawn * (undrawn + 1) / 2;
}

struct PredictQuestion {
  boxes::Game game;
  boxes::PredictOptions options;

  size_t Reads() const {
    return options.with_best_line ? ReadsOfLine(game.position())
                                  : 1 + game.position().UndrawnCount();
  }
};

PredictQuestion ReadQuestion(const v1::PredictWinnerRequest& request) {
  const boxes::Game game = ReadGame(request);
  if (const int undrawn = game.position().UndrawnCount(); undrawn > boxes::kMaxUndrawn) {
    throw InvalidArgument(
        "moves: {} edges of the {} grid are undrawn, and an exact answer needs at most {} "
        "(ChooseMove takes any position)",
        undrawn, game.grid().Name(), boxes::kMaxUndrawn);
  }
  return {game, {request.with_best_line(), request.with_move_values()}};
}

void WritePrediction(const boxes::Game& game, const boxes::Prediction& prediction,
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

Task PredictWinner(Engine& engine, const v1::PredictWinnerRequest& request) {
  const PredictQuestion question = ReadQuestion(request);
  const auto solve = [question](boxes::Solver& solver) {
    v1::PredictWinnerResponse response;
    WritePrediction(question.game, Predict(question.game, question.options, solver), response);
    return response.SerializeAsString();
  };
  return BoxesTask(engine, BoxesWork::On(question.game.position(), question.Reads()), solve);
}

Task BatchPredictWinners(Engine& engine, const v1::BatchPredictWinnersRequest& request) {
  CheckBatchSize("requests", request.requests_size(), kMaxBatchRequests);
  using Item = std::pair<PredictQuestion, boxes::Prediction>;
  const auto items = std::make_shared<std::vector<Item>>();
  items->reserve(request.requests_size());
  std::vector<boxes::Position> positions;
  size_t reads = 0;
  try {
    for (const v1::PredictWinnerRequest& one : request.requests()) {
      const PredictQuestion& question =
          items->emplace_back(ReadQuestion(one), boxes::Prediction()).first;
      positions.push_back(question.game.position());
      reads += question.Reads();
    }
  } catch (const Error& error) {
    // The message starts with a field of the item.
    throw Error(error.code(), fmt::format("requests[{}].{}", items->size(), error.what()));
  }
  const auto solve = [items](size_t index, boxes::Solver& solver) {
    auto& [question, prediction] = (*items)[index];
    prediction = Predict(question.game, question.options, solver);
  };
  const auto finish = [items] {
    google::protobuf::Arena arena;
    auto& response = *v1::BatchPredictWinnersResponse::default_instance().New(&arena);
    for (const auto& [question, prediction] : *items) {
      WritePrediction(question.game, prediction, *response.add_responses());
    }
    return response.SerializeAsString();
  };
  return BoxesBatchTask(engine, positions, reads, solve, finish);
}

// Fills one of the reply's lists with that member of each evaluation.
template <typename List, typename Member>
void WriteEach(const std::vector<boxes::Evaluation>& evaluations, Member member, List& list) {
  const auto count = static_cast<int>(evaluations.size());
  list.Reserve(count);
  std::ranges::transform(evaluations, list.AddNAlreadyReserved(count), std::mem_fn(member));
}

Task EvaluatePositions(Engine& engine, const v1::EvaluatePositionsRequest& request) {
  CheckBatchSize("positions", request.positions_size(), kMaxBatchMasks);
  const boxes::Grid grid = ReadGrid(request);
  const int edges = grid.edge_count();
  if (edges > kMaskBits) {
    throw InvalidArgument(
        "rows and columns: a {} grid has {} edges, and a mask holds at most {} (use "
        "BatchPredictWinners)",
        grid.Name(), edges, kMaskBits);
  }
  const uint64_t outside = ~grid.edges().mask();
  ReadEach("positions", request.positions(), [&](uint64_t mask) {
    if ((mask & outside) != 0) grid.EdgesOfMask(mask);  // Throws, with the reason.
  });
  std::vector<uint64_t> masks(request.positions().begin(), request.positions().end());
  const bool with_best_moves = request.with_best_moves();
  BoxesWork work = {.grid = grid,
                    .rules = ReadRules(request.rules()),
                    .undrawn = std::vector<uint8_t>(masks.size()),
                    .reads = masks.size() * (with_best_moves ? edges : 1),
                    .time_limit = ReadTimeLimit(request),
                    .bytes = masks.size() * (sizeof(uint64_t) + sizeof(boxes::Evaluation))};
  std::ranges::transform(masks, work.undrawn.begin(), [&](uint64_t mask) {
    return static_cast<uint8_t>(edges - std::popcount(mask));
  });
  auto solve = [grid, with_best_moves, rules = work.rules, masks = std::move(masks),
                has_time_limit = work.time_limit.has_value()](boxes::Solver& solver) {
    using boxes::Evaluation;
    const std::vector<Evaluation> all = Evaluate(grid, rules, masks, with_best_moves, solver);
    v1::EvaluatePositionsResponse response;
    response.set_rules(ToMessage(rules));
    WriteEach(all, &Evaluation::margin, *response.mutable_margins());
    if (with_best_moves) WriteEach(all, &Evaluation::best_moves, *response.mutable_best_moves());
    if (has_time_limit) WriteEach(all, &Evaluation::solved, *response.mutable_solved());
    return response.SerializeAsString();
  };
  return BoxesTask(engine, std::move(work), std::move(solve));
}

Task ReviewGame(Engine& engine, const v1::ReviewGameRequest& request) {
  const boxes::Game start = ReadStart(request);
  boxes::Game game = start;
  std::vector<boxes::Edge> moves;
  ReadEach("moves", request.moves(), [&](const v1::Edge& edge) {
    game.Play(moves.emplace_back(ReadEdge(game.grid(), edge)));
  });
  const auto solve = [start, moves](boxes::Solver& solver) {
    v1::ReviewGameResponse response;
    response.set_rules(ToMessage(start.rules()));
    for (const auto& [move, player, verdict] : Review(start, moves, solver)) {
      v1::MoveReview& message = *response.add_moves();
      WriteEdge(start.grid(), move, *message.mutable_move());
      message.set_player(ToMessage(player));
      if (!verdict) continue;
      message.set_solved(true);
      message.set_boxes_lost(verdict->boxes_lost);
      WriteEdge(start.grid(), verdict->best_move, *message.mutable_best_move());
      WriteScores(verdict->scores, message);
      message.set_changed_winner(verdict->changed_winner);
    }
    return response.SerializeAsString();
  };
  const Duration time_limit = ReadTimeLimit(request).value_or(kDefaultReviewTime);
  return BoxesTask(
      engine, BoxesWork::On(start.position(), ReadsOfLine(start.position()), time_limit), solve);
}

Task ChooseMove(Engine& engine, const v1::ChooseMoveRequest& request) {
  const boxes::Game game = ReadGame(request);
  if (game.IsOver()) {
    throw InvalidArgument("moves: the game is over, so there is no move to choose");
  }
  if (request.strength() > boxes::kMaxStrength) {
    throw InvalidArgument("strength: {} is not from {} to {}", request.strength(),
                          boxes::kMinStrength, boxes::kMaxStrength);
  }
  const int strength =
      request.strength() == 0 ? boxes::kMaxStrength : static_cast<int>(request.strength());
  const boxes::Position& position = game.position();
  const auto solve = [position, strength, seed = request.seed()](boxes::Solver& solver) {
    const boxes::Choice choice = boxes::ChooseMove(position, strength, seed, solver);
    v1::ChooseMoveResponse response;
    response.set_rules(ToMessage(position.rules));
    WriteEdge(position.grid, choice.move, *response.mutable_move());
    response.set_proven(choice.proven);
    return response.SerializeAsString();
  };
  const auto undrawn = static_cast<uint8_t>(UndrawnEdgesSolved(position, strength));
  const Duration time_limit = ReadTimeLimit(request).value_or(kDefaultMoveTime);
  return BoxesTask(engine, {position.grid, position.rules, {undrawn}, undrawn, time_limit}, solve);
}

}  // namespace

std::vector<Method> BoxesMethods() {
  constexpr Method::Kind kBatch = Method::Kind::kBatch;
  return {{"PredictWinner", ParseAnd<v1::PredictWinnerRequest, PredictWinner>},
          {"BatchPredictWinners", ParseAnd<v1::BatchPredictWinnersRequest, BatchPredictWinners>,
           kBatch},
          {"EvaluatePositions", ParseAnd<v1::EvaluatePositionsRequest, EvaluatePositions>, kBatch},
          {"ReviewGame", ParseAnd<v1::ReviewGameRequest, ReviewGame>},
          {"ChooseMove", ParseAnd<v1::ChooseMoveRequest, ChooseMove>}};
}

}  // namespace pegbox::api
