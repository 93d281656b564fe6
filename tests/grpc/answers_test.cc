// Every call's answers, against the plain references and published values.
#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>

#include "server/grpc/local.h"
#include "tests/grpc/boxes_games.h"
#include "tests/grpc/service_test.h"
#include "tests/reference/plain_boxes.h"
#include "tests/reference/plain_pegs.h"

namespace pegbox::rpc {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using AnswersTest = ServiceTest;

constexpr const char* kFullBoard = "board: '###/####/#####/####/###' ";

TEST_F(AnswersTest, ScoresTheContestsSample) {
  const auto score = [&](const std::string& board) {
    return Ask(&Stub::ScoreBoard, board + " weight_set: 'contest'").score();
  };
  EXPECT_EQ(score("board: '.../..#./..##./..../...'"), 8);
  EXPECT_EQ(score(R"(board: ' . . .\n....\n.##..\n..#.\n...\n')"), 14);
  EXPECT_EQ(score(kFullBoard), 105);

  const auto empty = Ask(&Stub::ScoreBoard, "board: '...................'");
  EXPECT_EQ(ToText(empty), "score: 0 rules: PEG_RULES_FREE_REMOVAL");
}

TEST_F(AnswersTest, SolutionAndMoveValuesAgreeWithThePlainTable) {
  const auto request = FromText<v1::ScoreBoardRequest>(
      "board: '###/.###/#.###/###./.##' with_solution: true with_move_values: true "
      "weights: [-8,-7,-6, -6,6,-3,0, -5,-1,-3,4,4, -7,5,5,-6, 0,7,2]");
  const std::vector<int> weights(request.weights().begin(), request.weights().end());
  const std::vector<int> table = plain::PegTable({plain::NamedPegShape("hex19"), weights});
  constexpr uint64_t kBoard = 0b110'0111'11101'1110'111;
  const auto after = [](uint64_t board, const v1::PegMove& move) {
    for (const uint32_t cell : {move.from_cell(), move.over_cell(), move.to_cell()}) {
      const uint64_t bit = uint64_t{1} << cell >> 1;
      EXPECT_EQ((board & bit) == 0, cell == move.to_cell()) << move.ShortDebugString();
      board ^= bit;
    }
    return board;
  };

  const auto reply = Ask(&Stub::ScoreBoard, request);
  EXPECT_EQ(reply.score(), 46);
  uint64_t board = kBoard;
  int total = 0;
  for (const v1::PegMove& move : reply.solution()) {
    EXPECT_EQ(move.has_points(), move.over_cell() != 0);
    board = after(board, move);
    total += move.points();
  }
  EXPECT_EQ(total, 46);
  EXPECT_EQ(reply.move_values().at(0).score(), 46);
  for (const v1::PegMoveValue& value : reply.move_values()) {
    EXPECT_EQ(value.score(), value.move().points() + table[after(kBoard, value.move())]);
  }
}

TEST_F(AnswersTest, GoalOnTheTriangleIsReachedOrUnreachable) {
  const std::string start =
      "shape: 'triangle15' rules: PEG_RULES_JUMPS_ONLY board: '#/##/#.#/####/#####' ";
  EXPECT_EQ(ToText(Ask(&Stub::ScoreBoard, start + "goal: './../.../..../..#..'")),
            "score: 13 rules: PEG_RULES_JUMPS_ONLY");
  EXPECT_EQ(ToText(Ask(&Stub::ScoreBoard, start + "goal: '#/../.../..../.....'")),
            "goal_unreachable: true rules: PEG_RULES_JUMPS_ONLY");
}

TEST_F(AnswersTest, BatchScoresEveryBoardOfACustomShape) {
  for (const bool hexagonal : {false, true}) {
    const std::vector<std::string> rows = {". . . .", " . . . .", ". .   . ."};
    const std::vector<std::string> drawing =
        hexagonal ? rows : decltype(rows){"....", "....", "...."};
    std::vector<int> weights(12);
    std::iota(weights.begin(), weights.end(), -3);

    v1::BatchScoreBoardsRequest request;
    request.set_rules(v1::PEG_RULES_JUMPS_ONLY);
    request.mutable_weights()->Add(weights.begin(), weights.end());
    v1::CustomShape& shape = *request.mutable_custom_shape();
    shape.set_lattice(hexagonal ? v1::LATTICE_HEXAGONAL : v1::LATTICE_SQUARE);
    for (const std::string& row : drawing) *shape.mutable_drawing() += row + "\n";
    for (uint64_t board = 0; board < 1 << 12; ++board) request.add_boards(board);

    EXPECT_THAT(Ask(&Stub::BatchScoreBoards, request).scores(),
                ElementsAreArray(
                    plain::PegTable({plain::DrawnPegShape(drawing, hexagonal), weights, false})));
  }
}

TEST_F(AnswersTest, EmptyBatchesAreOrdinary) {
  EXPECT_EQ(Ask(&Stub::BatchScoreBoards, "").scores_size(), 0);
  EXPECT_EQ(Ask(&Stub::BatchPredictWinners, "").responses_size(), 0);
  EXPECT_EQ(Ask(&Stub::EvaluatePositions, "rows: 5 columns: 5 rules: 2").margins_size(), 0);
}

TEST_F(AnswersTest, TomWinsTheCaseThatTellsLeadFromCount) {
  v1::PredictWinnerRequest request;
  std::istringstream dots("15 16 8 12 7 8 1 5 12 16 5 9 6 7 9 10 10 11 4 8 6 10 11 12");
  for (uint32_t one = 0, other = 0; dots >> one >> other;) {
    v1::Edge& edge = *request.add_moves();
    edge.set_from_dot(other);
    edge.set_to_dot(one);
  }
  const auto reply = Ask(&Stub::PredictWinner, request);
  EXPECT_EQ(reply.winner(), v1::WINNER_FIRST);
  EXPECT_EQ(reply.rules(), v1::BOXES_RULES_ALTERNATING);
}

TEST_F(AnswersTest, StartPositionCarriesScoresAndTurn) {
  const std::string left_box_closed =
      "rows: 1 columns: 2 rules: BOXES_RULES_CLASSIC start { to_move: PLAYER_SECOND "
      "edges: [{index: 0}, {index: 2}, {index: 4}, {index: 5 from_dot: 5 to_dot: 2}] ";
  // Three edges are left, so the mover draws the last.
  const auto counted = Ask(&Stub::PredictWinner, left_box_closed + "first_score: 1 }");
  EXPECT_EQ(counted.winner(), v1::WINNER_DRAW);
  EXPECT_EQ(counted.to_move(), v1::PLAYER_SECOND);
  const auto over = Ask(&Stub::PredictWinner, left_box_closed + "ignore_closed_boxes: true } " +
                                                  "moves: [{index: 1}, {index: 3}, {index: 6}]");
  EXPECT_EQ(ToText(over),
            "winner: WINNER_SECOND first_score: 0 second_score: 1 rules: BOXES_RULES_CLASSIC");
}

void ExpectPrediction(const plain::BoxesGame& game, const v1::PredictWinnerResponse& reply) {
  EXPECT_EQ(ScoresOf(reply), game.FinalScores());
  EXPECT_EQ(reply.to_move(), game.mover == 0 ? v1::PLAYER_FIRST : v1::PLAYER_SECOND);
  EXPECT_EQ(reply.best_move().index(), reply.best_line().at(0).index());
  EXPECT_EQ(reply.best_move().index(), reply.move_values().at(0).move().index());
  EXPECT_EQ(reply.move_values_size(), std::count(game.drawn.begin(), game.drawn.end(), '0'));
  for (const v1::EdgeValue& value : reply.move_values()) {
    EXPECT_EQ(ScoresOf(value), After(game, value.move()).FinalScores());
  }
  EXPECT_EQ(std::accumulate(reply.best_line().begin(), reply.best_line().end(), game, After).scores,
            ScoresOf(reply));
}

TEST_F(AnswersTest, PredictsSinglyAndInAMixedBatch) {
  std::mt19937 random(1);
  v1::BatchPredictWinnersRequest batch;
  std::vector<plain::BoxesGame> games;
  for (int round = 0; round < 4; ++round) {
    for (const auto& [rows, columns] : {std::pair(3, 3), {2, 2}, {1, 10}, {7, 2}, {10, 10}}) {
      RandomGame<v1::PredictWinnerRequest> game(rows, columns, round % 2 == 0, 9 + round, random);
      game.request.set_with_best_line(true);
      game.request.set_with_move_values(true);
      ExpectPrediction(game.plain, Ask(&Stub::PredictWinner, game.request));
      *batch.add_requests() = game.request;
      games.push_back(game.plain);
    }
  }
  const auto reply = Ask(&Stub::BatchPredictWinners, batch);
  ASSERT_EQ(reply.responses_size(), games.size());
  for (int i = 0; i < reply.responses_size(); ++i) ExpectPrediction(games[i], reply.responses(i));
}

TEST_F(AnswersTest, EvaluatesAFullBatch) {
  const plain::BoxesTable table(2, 3, true);
  auto request = FromText<v1::EvaluatePositionsRequest>(
      "rows: 2 columns: 3 rules: BOXES_RULES_CLASSIC with_best_moves: true");
  for (uint64_t mask = 0; mask < 100'000; ++mask) request.add_positions(mask);
  const auto reply = Ask(&Stub::EvaluatePositions, request);
  EXPECT_EQ(reply.solved_size(), 0);
  for (int mask = 0; mask < request.positions_size(); ++mask) {
    uint64_t best_moves = 0;
    for (int edge = 0; edge < 17; ++edge) {
      if ((mask >> edge & 1) == 0 && table.MarginOfMove(mask, edge) == table.Margin(mask)) {
        best_moves |= uint64_t{1} << edge;
      }
    }
    ASSERT_EQ(reply.margins().at(mask), table.Margin(mask)) << mask;
    ASSERT_EQ(reply.best_moves().at(mask), best_moves) << mask;
  }
}

TEST_F(AnswersTest, HardPositionDoesNotLoseTheRest) {
  // The empty 5x5, and the one with only its last edge to draw.
  const auto reply = Ask(&Stub::EvaluatePositions,
                         "rows: 5 columns: 5 rules: BOXES_RULES_CLASSIC time_limit {seconds: 1} "
                         "positions: [0, 0x7FFFFFFFFFFFFFF]");
  EXPECT_THAT(reply.solved(), ElementsAre(false, true));
  EXPECT_THAT(reply.margins(), ElementsAre(0, 1));
}

TEST_F(AnswersTest, ReviewsEveryMove) {
  std::mt19937 random(2);
  for (const bool classic : {false, true}) {
    const RandomGame<v1::ReviewGameRequest> played(2, 3, classic, 0, random);
    const auto reply = Ask(&Stub::ReviewGame, played.request);
    ASSERT_EQ(reply.moves_size(), played.request.moves_size());
    plain::BoxesGame game(2, 3, classic);
    for (const v1::MoveReview& review : reply.moves()) {
      const std::array<int, 2> best = game.FinalScores();
      const std::array<int, 2> actual = After(game, review.move()).FinalScores();
      EXPECT_TRUE(review.solved());
      EXPECT_EQ(review.player(), game.mover == 0 ? v1::PLAYER_FIRST : v1::PLAYER_SECOND);
      EXPECT_EQ(ScoresOf(review), actual);
      EXPECT_EQ(review.boxes_lost(), best[game.mover] - actual[game.mover]);
      EXPECT_EQ(After(game, review.best_move()).FinalScores(), best);
      EXPECT_EQ(review.changed_winner(), (best[0] <=> best[1]) != (actual[0] <=> actual[1]));
      EXPECT_EQ(ProvenLead(review.outlook()), actual[0] - actual[1]);
      EXPECT_EQ(review.reason().empty(), review.boxes_lost() == 0);
      game = After(game, review.move());
    }
  }
}

TEST_F(AnswersTest, MoveBeyondTheLimitsHasNoValues) {
  const auto reply = Ask(&Stub::ReviewGame, "rows: 10 columns: 10 rules: 2 moves {index: 0}");
  EXPECT_EQ(ToText(reply.moves().at(0)),
            "move { from_dot: 1 to_dot: 2 index: 0 } player: PLAYER_FIRST kind: MOVE_KIND_SAFE "
            "outlook { lowest_lead: -100 highest_lead: 100 }");
}

TEST_F(AnswersTest, ChoosesAProvenMoveWhenItCanAndSomeMoveOtherwise) {
  std::mt19937 random(3);
  const RandomGame<v1::ChooseMoveRequest> endgame(5, 5, true, 16, random);
  const auto proven = Ask(&Stub::ChooseMove, endgame.request);
  EXPECT_TRUE(proven.proven());
  EXPECT_EQ(ProvenLead(proven.outlook()), FinalLead(endgame.plain));
  EXPECT_EQ(After(endgame.plain, proven.move()).FinalScores(), endgame.plain.FinalScores());

  for (const std::string size : {"rows: 5 columns: 5", "rows: 10 columns: 10"}) {
    const auto first = Ask(&Stub::ChooseMove, size + " rules: 2 time_limit {nanos: 20000000}");
    EXPECT_TRUE(first.move().has_index());
    EXPECT_FALSE(first.proven());
    EXPECT_LT(first.outlook().lowest_lead(), first.outlook().highest_lead());
  }
}

TEST_F(AnswersTest, PlaysAWholeTurnAndGivesTheScore) {
  // The first player has opened the only chain of 1x3, and the second takes it all.
  const std::string game =
      "rows: 1 columns: 3 rules: 2 moves: [{index: 0}, {index: 1}, {index: 2}, {index: 3}, {index: "
      "4}, {index: 5}, {index: 6}] ";
  for (const std::string level : {"strength: 4", "skill: 100"}) {
    const auto turn = Ask(&Stub::ChooseMove, game + level + " whole_turn: true");
    ASSERT_EQ(turn.turn_size(), 3);
    EXPECT_EQ(turn.turn(0).index(), turn.move().index());
    EXPECT_EQ(std::pair(turn.first_boxes(), turn.second_boxes()), std::pair(0, 3));
    EXPECT_EQ(turn.to_move(), v1::PLAYER_UNSPECIFIED);
    EXPECT_TRUE(turn.proven() && !turn.cut_short());
  }
  const auto one = Ask(&Stub::ChooseMove, game);
  EXPECT_EQ(one.turn_size(), 0);
  EXPECT_EQ(std::pair(one.second_boxes(), one.to_move()), std::pair(1, v1::PLAYER_SECOND));
}

TEST_F(AnswersTest, DescribesItself) {
  const auto info = Ask(&Stub::GetServerInfo, "");
  EXPECT_EQ(info.warm_tables().at(3).name(), "hex19-free-removal:contest");
  EXPECT_EQ(info.weight_sets().at(0).weights_size(), 19);
  EXPECT_THAT(info.shapes(), ::testing::Contains("english33"));
  EXPECT_EQ(info.limits().memory_bytes(), 128 << 20);
  EXPECT_EQ(info.limits().max_solve_time().seconds(), 60);
}

TEST(LocalServerTest, AnswersWithNothingWarm) {
  const LocalServer local;
  Stub stub(local.Connect());
  grpc::ClientContext predicting;
  v1::PredictWinnerResponse prediction;
  ASSERT_TRUE(stub.PredictWinner(&predicting, {}, &prediction).ok());
  EXPECT_THAT(ScoresOf(prediction), ElementsAre(3, 6));

  grpc::ClientContext asking;
  v1::GetServerInfoResponse info;
  ASSERT_TRUE(stub.GetServerInfo(&asking, {}, &info).ok());
  EXPECT_EQ(info.warm_tables_size(), 0);
}

}  // namespace
}  // namespace pegbox::rpc
