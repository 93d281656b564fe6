// AnalyzePosition, and the exact calls past 64 undrawn edges.
#include <string>

#include "tests/grpc/boxes_games.h"
#include "tests/grpc/service_test.h"

namespace pegbox::rpc {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class LargeGridsTest : public ServiceTest {};

// The drawn edges as a wide position.
std::string Bytes(const std::string& drawn) {
  std::string bytes((drawn.size() + 7) / 8, '\0');
  for (size_t edge = 0; edge < drawn.size(); ++edge) {
    bytes[edge / 8] = static_cast<char>(bytes[edge / 8] | (drawn[edge] == '1' ? 1 << edge % 8 : 0));
  }
  return bytes;
}

// Every horizontal edge of 10x10, which leaves ten chains of ten and 110 edges undrawn. The first
// player is to move. They open each chain in turn, and get the last two boxes of nine of them.
template <typename Request>
Request TenChains() {
  auto request = FromText<Request>("rows: 10 columns: 10 rules: BOXES_RULES_CLASSIC");
  for (int edge = 0; edge < 110; ++edge) request.add_moves()->set_index(edge);
  return request;
}
constexpr int kTenChainsLead = 18 - 82;

TEST_F(LargeGridsTest, AnalyzesEveryMoveOfAnEndgame) {
  std::mt19937 random(1);
  for (int round = 0; round < 4; ++round) {
    for (const auto& [rows, columns] : {std::pair(3, 3), {1, 10}, {7, 2}, {10, 10}}) {
      RandomGame<v1::AnalyzePositionRequest> game(rows, columns, round % 2 == 0, 9 + round, random);
      game.request.mutable_time_limit()->set_seconds(50);
      EXPECT_FALSE(Ask(&Stub::AnalyzePosition, game.request).moves().at(0).has_outlook());
      game.request.set_with_move_outlooks(true);
      const auto reply = Ask(&Stub::AnalyzePosition, game.request);
      EXPECT_EQ(ProvenLead(reply.outlook()), FinalLead(game.plain));
      EXPECT_EQ(FinalLead(After(game.plain, reply.best_move())), FinalLead(game.plain));
      EXPECT_EQ(reply.to_move(), game.plain.mover == 0 ? v1::PLAYER_FIRST : v1::PLAYER_SECOND);
      ASSERT_EQ(reply.moves_size(), 9 + round);
      EXPECT_EQ(reply.moves(0).move().index(), reply.best_move().index());
      for (const v1::MoveAnalysis& move : reply.moves()) {
        EXPECT_EQ(ProvenLead(move.outlook()), FinalLead(After(game.plain, move.move())));
      }
    }
  }
}

TEST_F(LargeGridsTest, AnalyzesAnOpeningAndAFinishedGame) {
  for (const std::string size : {"rows: 5 columns: 5", "rows: 10 columns: 10"}) {
    for (const std::string rest :
         {" rules: 1 time_limit {}", " rules: 2 time_limit {nanos: 20000000}"}) {
      const auto reply = Ask(&Stub::AnalyzePosition, size + rest);
      EXPECT_FALSE(reply.outlook().proven());
      EXPECT_LT(reply.outlook().lowest_lead(), reply.outlook().highest_lead());
      EXPECT_EQ(reply.safe_edges(), reply.moves_size());
      EXPECT_TRUE(reply.best_move().has_index());
    }
  }
  EXPECT_EQ(
      ToText(Ask(&Stub::AnalyzePosition,
                 "rows: 1 columns: 1 rules: 2 moves: [{index:0},{index:1},{index:2},{index:3}]")),
      "outlook { lowest_lead: -1 highest_lead: -1 proven: true estimated_lead: -1 "
      "first_win_chance: 0 } rules: BOXES_RULES_CLASSIC safe_edges: 0 nodes: 0");
}

TEST_F(LargeGridsTest, EveryCallTakesALargeEndgame) {
  const auto analysis = Ask(&Stub::AnalyzePosition, TenChains<v1::AnalyzePositionRequest>());
  EXPECT_EQ(ProvenLead(analysis.outlook()), kTenChainsLead);
  EXPECT_EQ(analysis.moves().at(0).kind(), v1::MOVE_KIND_OPENS_CHAIN);
  EXPECT_EQ(analysis.parts_size(), 10);
  EXPECT_THAT(analysis.parts().at(0).boxes(), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));

  auto predict = TenChains<v1::PredictWinnerRequest>();
  predict.set_with_best_line(true);
  v1::BatchPredictWinnersRequest batch;
  *batch.add_requests() = predict;
  plain::BoxesGame game(10, 10, true);
  for (const v1::Edge& edge : predict.moves()) game.Play(static_cast<int>(edge.index()));
  for (const auto& reply : {Ask(&Stub::PredictWinner, predict),
                            Ask(&Stub::BatchPredictWinners, batch).responses().at(0)}) {
    EXPECT_THAT(ScoresOf(reply), ElementsAre(18, 82));
    EXPECT_THAT(
        std::accumulate(reply.best_line().begin(), reply.best_line().end(), game, After).scores,
        ElementsAre(18, 82));
  }

  EXPECT_TRUE(Ask(&Stub::ChooseMove, TenChains<v1::ChooseMoveRequest>()).proven());

  auto review = TenChains<v1::ReviewGameRequest>();
  review.mutable_time_limit()->set_nanos(300'000'000);
  EXPECT_EQ(ProvenLead(Ask(&Stub::ReviewGame, review).moves().at(109).outlook()), kTenChainsLead);

  auto evaluate = FromText<v1::EvaluatePositionsRequest>("rows: 10 columns: 10 rules: 2");
  EXPECT_EQ(Ask(&Stub::EvaluatePositions, evaluate).margins_size(), 0);
  evaluate.add_wide_positions(Bytes(game.drawn).substr(0, 14));  // The rest is zeros.
  EXPECT_THAT(Ask(&Stub::EvaluatePositions, evaluate).margins(), ElementsAre(kTenChainsLead));
}

TEST_F(LargeGridsTest, EvaluatesWidePositionsWithEveryMovesMargin) {
  std::mt19937 random(2);
  for (const auto& [side, classic] : {std::pair(3, true), {7, false}, {10, true}}) {
    v1::EvaluatePositionsRequest request;
    request.set_rows(side);
    request.set_columns(side);
    request.set_rules(classic ? v1::BOXES_RULES_CLASSIC : v1::BOXES_RULES_ALTERNATING);
    request.set_with_best_moves(true);
    request.set_with_move_margins(true);
    std::vector<plain::BoxesTable> tables;
    for (int undrawn = 0; undrawn < 14; ++undrawn) {
      const RandomGame<v1::PredictWinnerRequest> game(side, side, classic, undrawn, random);
      request.add_wide_positions(Bytes(game.plain.drawn));
      tables.emplace_back(side, side, classic, game.plain.drawn);
    }
    const auto reply = Ask(&Stub::EvaluatePositions, request);
    EXPECT_EQ(reply.best_moves_size(), 0);
    for (int i = 0; i < request.wide_positions_size(); ++i) {
      const plain::BoxesTable& table = tables[i];
      std::vector<int> margins;
      std::string best_moves(2 * side * (side + 1), '0');
      for (int bit = 0; bit < std::ssize(table.undrawn()); ++bit) {
        margins.push_back(table.MarginOfMove(0, bit));
        if (margins.back() == table.Margin()) best_moves[table.undrawn()[bit]] = '1';
      }
      EXPECT_EQ(reply.margins().at(i), table.Margin());
      EXPECT_THAT(reply.move_margins().at(i).margins(), ::testing::ElementsAreArray(margins));
      EXPECT_EQ(reply.wide_best_moves().at(i), Bytes(best_moves));
    }
  }
}

TEST_F(LargeGridsTest, RefusesMoveMarginsThatCouldNotBeSentBeforeSolvingThem) {
  auto request =
      FromText<v1::EvaluatePositionsRequest>("rows: 5 columns: 5 rules: 2 with_move_margins: true");
  request.mutable_positions()->Resize(100'000, 0);
  grpc::ClientContext context;
  v1::EvaluatePositionsResponse reply;
  const grpc::Status status = stub.EvaluatePositions(&context, request, &reply);
  EXPECT_EQ(status.error_code(), grpc::StatusCode::RESOURCE_EXHAUSTED);
  EXPECT_THAT(status.error_message(), HasSubstr("the reply would pass 4 MiB"));
}

}  // namespace
}  // namespace pegbox::rpc
