#include "tests/load/trials.h"

#include <algorithm>
#include <array>
#include <memory>

#include "tests/reference/plain_pegs.h"

namespace pegbox::load {
namespace {

using grpc::StatusCode;
using std::chrono::milliseconds;

// Throws unless `holds`, with the claim and the start of the request.
void Require(bool holds, const std::string& claim, const Message& request) {
  if (holds) return;
  throw std::runtime_error("wrong " + claim + " for " + request.ShortDebugString().substr(0, 2000));
}

// A peg game with every score known. Multiplying the weights multiplies the scores, so one plain
// table checks any number of tables that are new to the server.
class KnownPegs {
 public:
  KnownPegs(const std::string& shape, v1::PegRules rules, std::vector<int> weights)
      : shape_(shape),
        rules_(rules),
        weights_(std::move(weights)),
        scores_(plain::PegTable(
            {plain::NamedPegShape(shape), weights_, rules == v1::PEG_RULES_FREE_REMOVAL})) {}

  void TryBoard(const Connection& server, Random& random, int factor) const {
    auto request = Ask<v1::ScoreBoardRequest>(factor);
    const uint64_t board = random.Mask(cells()) | random.Mask(cells());
    request.set_board(BoardText(board, cells()));
    Require(server.Call<v1::ScoreBoardResponse>(request).score() == factor * scores_[board],
            "score", request);
  }

  void TryBatch(const Connection& server, Random& random, int factor) const {
    auto request = Ask<v1::BatchScoreBoardsRequest>(factor);
    std::vector<int> expected(random.Between(1, kFullMaskBatch));
    for (int& score : expected) {
      const uint64_t board = random.Mask(cells());
      request.add_boards(board);
      score = factor * scores_[board];
    }
    const auto reply = server.Call<v1::BatchScoreBoardsResponse>(request);
    Require(std::ranges::equal(reply.scores(), expected), "scores", request);
  }

 private:
  int cells() const { return static_cast<int>(weights_.size()); }

  template <typename Request>
  Request Ask(int factor) const {
    Request request;
    request.set_shape(shape_);
    request.set_rules(rules_);
    for (const int weight : weights_) request.add_weights(factor * weight);
    return request;
  }

  std::string shape_;
  v1::PegRules rules_;
  std::vector<int> weights_;
  std::vector<int> scores_;
};

// Every position that follows from one game, with its margin and its optimal edges.
class KnownPositions {
 public:
  explicit KnownPositions(const Game& game)
      : game_(game),
        table_(game.plain.rows, game.plain.columns, game.plain.extra_turn, game.plain.drawn) {}

  // Each position has about one in four of the game's undrawn edges drawn.
  void TryBatch(const Connection& server, Random& random, int count) const {
    auto request = OnGridOf<v1::EvaluatePositionsRequest>(game_.request);
    request.set_with_best_moves(true);
    uint64_t start = 0;
    for (const v1::Edge& move : game_.request.moves()) start |= uint64_t{1} << move.index();
    std::vector<int> margins;
    std::vector<uint64_t> best_moves;
    for (; count > 0; --count) {
      const uint64_t state = random.Mask(bits()) & random.Mask(bits());
      request.add_positions(start | Edges([&](int bit) { return Has(state, bit); }));
      margins.push_back(table_.Margin(state));
      best_moves.push_back(Edges([&](int bit) {
        return !Has(state, bit) && table_.MarginOfMove(state, bit) == table_.Margin(state);
      }));
    }
    const auto reply = server.Call<v1::EvaluatePositionsResponse>(request);
    Require(std::ranges::equal(reply.margins(), margins), "margins", request);
    Require(std::ranges::equal(reply.best_moves(), best_moves), "best moves", request);
  }

 private:
  static bool Has(uint64_t state, int bit) { return (state >> bit & 1) != 0; }
  int bits() const { return static_cast<int>(table_.undrawn().size()); }

  // The mask of the edges whose bits are wanted.
  template <typename Predicate>
  uint64_t Edges(Predicate wanted) const {
    uint64_t edges = 0;
    for (int bit = 0; bit < bits(); ++bit) {
      if (wanted(bit)) edges |= uint64_t{1} << table_.undrawn()[bit];
    }
    return edges;
  }

  Game game_;
  plain::BoxesTable table_;
};

// An unfinished game on any grid, small enough for the reference to solve at once.
Game Endgame(Random& random) {
  const int rows = random.Between(1, 10);
  const int columns = random.Between(1, 10);
  const bool classic = random.Flip();
  return RandomGame(random, rows, columns, classic, random.Between(1, 14));
}

template <typename Reply>
std::array<int, 2> ScoresOf(const Reply& reply) {
  return {reply.first_score(), reply.second_score()};
}

bool IsOptimal(plain::BoxesGame game, const v1::Edge& move) {
  const std::array<int, 2> before = game.FinalScores();
  game.Play(static_cast<int>(move.index()));
  return game.FinalScores() == before;
}

void CheckPrediction(const Game& game, const v1::PredictWinnerResponse& reply) {
  Require(ScoresOf(reply) == game.plain.FinalScores(), "scores", game.request);
  Require(IsOptimal(game.plain, reply.best_move()), "best move", game.request);
}

void TryGame(const Connection& server, Random& random) {
  const Game game = Endgame(random);
  CheckPrediction(game, server.Call<v1::PredictWinnerResponse>(game.request));
}

void TryGameBatch(const Connection& server, Random& random) {
  std::vector<Game> games;
  v1::BatchPredictWinnersRequest request;
  for (int count = random.Between(1, 50); count > 0; --count) {
    *request.add_requests() = games.emplace_back(Endgame(random)).request;
  }
  const auto reply = server.Call<v1::BatchPredictWinnersResponse>(request);
  Require(reply.responses_size() == request.requests_size(), "number of replies", request);
  for (int i = 0; i < reply.responses_size(); ++i) CheckPrediction(games[i], reply.responses(i));
}

void TryBotMove(const Connection& server, Random& random) {
  Game game = Endgame(random);
  auto request = OnGridOf<v1::ChooseMoveRequest>(game.request);
  *request.mutable_moves() = game.request.moves();
  request.mutable_time_limit()->set_seconds(30);
  const auto reply = server.Call<v1::ChooseMoveResponse>(request);
  Require(reply.proven() && IsOptimal(game.plain, reply.move()), "move", request);
}

void TryReview(const Connection& server, Random& random) {
  const bool classic = random.Flip();
  const Game game = RandomGame(random, 2, 3, classic, 0);
  auto request = OnGridOf<v1::ReviewGameRequest>(game.request);
  *request.mutable_moves() = game.request.moves();
  request.mutable_time_limit()->set_seconds(30);
  const auto reply = server.Call<v1::ReviewGameResponse>(request);
  Require(reply.moves_size() == request.moves_size(), "number of moves", request);
  plain::BoxesGame replay(2, 3, classic);
  for (int i = 0; i < reply.moves_size(); ++i) {
    replay.Play(static_cast<int>(request.moves(i).index()));
    Require(ScoresOf(reply.moves(i)) == replay.FinalScores(), "review", request);
  }
}

void TryBadCalls(const Connection& server, Random& random) {
  v1::ScoreBoardRequest pegs = NewWeights(random);
  pegs.set_board(std::string(random.Between(20, 2000), random.Flip() ? '#' : '\x1b'));
  server.ExpectFailure(StatusCode::INVALID_ARGUMENT, pegs);

  pegs = NewWeights(random);
  pegs.clear_weights();
  pegs.set_weight_set(std::to_string(random.Mask(64)));
  server.ExpectFailure(StatusCode::NOT_FOUND, pegs);

  v1::PredictWinnerRequest repeated_edge = Opening(random);
  *repeated_edge.add_moves() = repeated_edge.moves(0);
  server.ExpectFailure(StatusCode::INVALID_ARGUMENT, repeated_edge);
}

void TryOversizedCall(const Connection& server, Random& random) {
  const bool past_message_limit = random.Flip();
  v1::BatchScoreBoardsRequest request;
  request.mutable_boards()->Resize(past_message_limit ? 6 * kFullMaskBatch : kFullMaskBatch + 1, 0);
  server.ExpectFailure(
      past_message_limit ? StatusCode::RESOURCE_EXHAUSTED : StatusCode::INVALID_ARGUMENT, request);
}

void TryCancelling(const Connection& server, Random& random) {
  const milliseconds wait(random.Between(0, 300));
  server.ExpectFailure(StatusCode::CANCELLED, Opening(random), {.cancel_after = wait});
}

void TryDeadline(const Connection& server, Random& random) {
  const milliseconds wait(random.Between(1, 300));
  server.ExpectFailure(StatusCode::DEADLINE_EXCEEDED, Opening(random), {.deadline = wait});
}

// A trial that calls `method` of `known`, with a number from 1 to `most` as its last argument.
template <typename Known>
Trial WithNumber(std::shared_ptr<Known> known,
                 void (Known::*method)(const Connection&, Random&, int) const, int most) {
  return [=](const Connection& server, Random& random) {
    (*known.*method)(server, random, random.Between(1, most));
  };
}

}  // namespace

std::vector<NamedTrial> SoakTrials() {
  constexpr int kMaxFactor = 100'000;
  Random random(1);
  const auto pegs = [](const std::string& shape, v1::PegRules rules, std::vector<int> weights) {
    return std::make_shared<KnownPegs>(shape, rules, std::move(weights));
  };
  const auto positions = [&](int side, bool classic, int undrawn) {
    return std::make_shared<KnownPositions>(RandomGame(random, side, side, classic, undrawn));
  };
  const auto unit = pegs("hex19", v1::PEG_RULES_FREE_REMOVAL, std::vector(kHexCells, 1));
  const auto hex = pegs("hex19", v1::PEG_RULES_FREE_REMOVAL, random.Weights(kHexCells));
  const auto triangle = pegs("triangle21", v1::PEG_RULES_JUMPS_ONLY, random.Weights(21));
  return {
      {"a warm board", WithNumber(unit, &KnownPegs::TryBoard, 1)},
      {"new hex19 weights", WithNumber(hex, &KnownPegs::TryBoard, kMaxFactor)},
      {"new triangle21 weights", WithNumber(triangle, &KnownPegs::TryBoard, kMaxFactor)},
      {"a batch of boards", WithNumber(hex, &KnownPegs::TryBatch, 10)},
      {"3x3 positions", WithNumber(positions(3, false, 24), &KnownPositions::TryBatch, 20'000)},
      {"5x5 positions", WithNumber(positions(5, true, 27), &KnownPositions::TryBatch, 100)},
      {"an endgame", TryGame},
      {"a batch of endgames", TryGameBatch},
      {"a bot's move", TryBotMove},
      {"a review", TryReview},
      {"three bad calls", TryBadCalls},
      {"an oversized call", TryOversizedCall},
      {"a cancelled search", TryCancelling},
      {"a search past its deadline", TryDeadline},
  };
}

}  // namespace pegbox::load
