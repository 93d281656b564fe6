// WatchPosition and EstimatePositions.
#include <thread>

#include "tests/grpc/service_test.h"
#include "tests/support/eventually.h"

namespace pegbox::rpc {
namespace {

using Watched = v1::AnalyzePositionResponse;

class DeepAnalysisTest : public ServiceTest {
 protected:
  static engine::Options WithNetworks() {
    engine::Options options = TestOptions();
    options.networks_folder = PEGBOX_NETWORKS;
    return options;
  }

  DeepAnalysisTest() : ServiceTest(WithNetworks()) {}

  std::unique_ptr<grpc::ClientReader<Watched>> Watch(const std::string& request) {
    return stub.WatchPosition(&context_, FromText<v1::AnalyzePositionRequest>(request));
  }

  static std::vector<Watched> ReadAll(grpc::ClientReader<Watched>& reader) {
    std::vector<Watched> replies;
    for (Watched reply; reader.Read(&reply);) replies.push_back(reply);
    return replies;
  }

  void AwaitLongCalls(int calls) {
    testing::Eventually([&] { return engine.stats().long_queue.calls == calls; });
  }

  std::string RefusalOf(const std::string& request) {
    grpc::ClientContext context;
    v1::EstimatePositionsResponse response;
    const grpc::Status status = stub.EstimatePositions(
        &context, FromText<v1::EstimatePositionsRequest>(request), &response);
    EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT);
    return status.error_message();
  }

  static constexpr const char* kEndless =
      "rows: 5 columns: 5 rules: BOXES_RULES_CLASSIC time_limit { seconds: 50 }";

  grpc::ClientContext context_;
};

// The first player loses the empty 2x5 by 2, as computed apart from this project.
TEST_F(DeepAnalysisTest, WatchNarrowsItsBoundsUpToTheProof) {
  const auto reader =
      Watch("rows: 2 columns: 5 rules: BOXES_RULES_CLASSIC time_limit { seconds: 50 }");
  const std::vector<Watched> replies = ReadAll(*reader);
  ASSERT_TRUE(reader->Finish().ok());
  ASSERT_GE(replies.size(), 2);
  EXPECT_FALSE(replies.front().outlook().proven());
  for (size_t i = 1; i < replies.size(); ++i) {
    const v1::Outlook& outlook = replies[i].outlook();
    EXPECT_GE(outlook.lowest_lead(), replies[i - 1].outlook().lowest_lead());
    EXPECT_LE(outlook.highest_lead(), replies[i - 1].outlook().highest_lead());
    EXPECT_GE(replies[i].nodes(), replies[i - 1].nodes());
    EXPECT_EQ(replies[i].best_line(0).index(), replies[i].best_move().index());
  }
  EXPECT_TRUE(replies.back().outlook().proven());
  EXPECT_EQ(replies.back().outlook().lowest_lead(), -2);
}

TEST_F(DeepAnalysisTest, WatchAnswersAFinishedGameAndRefusesAnIllegalOne) {
  auto reader = Watch(
      "rows: 1 columns: 1 rules: BOXES_RULES_CLASSIC moves: [{index: 0}, {index: 1}, {index: 2}, "
      "{index: 3}]");
  EXPECT_EQ(ReadAll(*reader).back().outlook().highest_lead(), -1);
  EXPECT_TRUE(reader->Finish().ok());
  grpc::ClientContext context;
  reader =
      stub.WatchPosition(&context, FromText<v1::AnalyzePositionRequest>("moves { index: 99 }"));
  EXPECT_TRUE(ReadAll(*reader).empty());
  EXPECT_EQ(reader->Finish().error_code(), grpc::INVALID_ARGUMENT);
  reader.reset();
}

TEST_F(DeepAnalysisTest, WatchSpeaksWhileItWaitsForAWorker) {
  std::atomic<int> busy = 0;
  std::stop_source release;
  for (int slot = 0; slot < 2; ++slot) {
    engine.queue(engine::WorkClass::kLong)
        .Start({}, [&busy, released = release.get_token()](engine::Job& job) {
          job.Checkpoint();
          ++busy;
          testing::Eventually([&] { return released.stop_requested(); });
        });
  }
  testing::Eventually([&] { return busy == 2; });
  const auto reader = Watch(kEndless);
  Watched reply;
  EXPECT_TRUE(reader->Read(&reply) && reader->Read(&reply));
  EXPECT_EQ(reply.nodes(), 0);
  release.request_stop();
  context_.TryCancel();
  AwaitLongCalls(0);
}

TEST_F(DeepAnalysisTest, WatchEndsItsWorkWithoutWaitingForAReaderWhoThenGetsTheNewest) {
  const auto reader = Watch(
      "rows: 5 columns: 5 rules: BOXES_RULES_CLASSIC time_limit { seconds: 1 nanos: 200000000 }");
  testing::Eventually([&] { return engine.stats().long_queue.load.busy > 0; });
  testing::Eventually([&] { return engine.stats().long_queue.load.busy == 0; });
  // This transport buffers nothing, so all that is left is the first message and the last.
  const std::vector<Watched> replies = ReadAll(*reader);
  EXPECT_TRUE(reader->Finish().ok());
  ASSERT_EQ(replies.size(), 2);
  EXPECT_GT(replies.back().nodes(), 0);
}

TEST_F(DeepAnalysisTest, WatchEndsAsUnavailableWhenTheServerStops) {
  const auto reader = Watch(kEndless);
  Watched reply;
  ASSERT_TRUE(reader->Read(&reply));
  engine.Abort();
  ReadAll(*reader);
  EXPECT_EQ(reader->Finish().error_code(), grpc::UNAVAILABLE);
}

TEST_F(DeepAnalysisTest, EstimatesDependOnlyOnTheirPosition) {
  const std::string grid =
      "rows: 4 columns: 4 rules: BOXES_RULES_CLASSIC visits: 50 with_move_chances: true ";
  const auto alone = Ask(&Stub::EstimatePositions, grid + R"(wide_positions: "\x03")");
  Ask(&Stub::AnalyzePosition,
      "rows: 4 columns: 4 rules: BOXES_RULES_CLASSIC moves: [{index: 0}, {index: 1}] time_limit { "
      "nanos: 100000000 }");
  const auto among = Ask(&Stub::EstimatePositions, grid + R"(wide_positions: ["\x01", "\x03"])");
  EXPECT_EQ(among.win_chances(1), alone.win_chances(0));
  EXPECT_EQ(among.estimated_margins(1), alone.estimated_margins(0));
  EXPECT_EQ(ToText(among.move_chances(1)), ToText(alone.move_chances(0)));
  const auto& chances = alone.move_chances(0).chances();
  ASSERT_EQ(chances.size(), 38);
  EXPECT_EQ(chances[alone.estimated_best_moves(0) - 2], std::ranges::max(chances));
}

// On 1x3 the left box is closed, and the other two are a chain that is on offer by edges 8 and 9.
TEST_F(DeepAnalysisTest, EstimatesFollowTheLeadAndTakeAFinishedGame) {
  const auto reply =
      Ask(&Stub::EstimatePositions,
          R"(rows: 1 columns: 3 rules: BOXES_RULES_CLASSIC visits: 20 leads: [-1, -3, 1]
                            wide_positions: ["\xff", "\xff\x03", "\xff\x03"])");
  EXPECT_THAT(reply.estimated_margins(), ::testing::ElementsAre(2, 0, 0));
  EXPECT_THAT(reply.win_chances(), ::testing::ElementsAre(::testing::Gt(0.9), 0, 1));
  EXPECT_THAT(reply.estimated_best_moves(), ::testing::ElementsAre(8, -1, -1));
}

TEST_F(DeepAnalysisTest, EstimatesNameWhatTheyRefuse) {
  EXPECT_EQ(RefusalOf("visits: 100001"), "visits: 100001 is not from 0 to 100000");
  EXPECT_EQ(RefusalOf(R"(wide_positions: ["", ""] leads: 0)"),
            "leads: give one for each of the 2 positions, or none (there are 1)");
  EXPECT_EQ(RefusalOf(R"(wide_positions: "" leads: -1)"),
            "leads[0]: -1 is more than the position's closed boxes, which are 0");
  EXPECT_THAT(RefusalOf(R"(wide_positions: "\0\0\0\1")"),
              ::testing::StartsWith("wide_positions[0]: "));
}

}  // namespace
}  // namespace pegbox::rpc
