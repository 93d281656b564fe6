// Calls that wait, give way, are cancelled, are refused, or meet a shutdown.
#include <future>
#include <list>
#include <thread>

#include "grpc/health/v1/health.grpc.pb.h"
#include "tests/grpc/service_test.h"
#include "tests/support/eventually.h"

namespace pegbox::rpc {
namespace {

using namespace std::chrono_literals;
using Health = grpc::health::v1::HealthCheckResponse;

constexpr const char* kOpening = "rows: 5 columns: 5 rules: BOXES_RULES_CLASSIC ";

// A call in flight on the empty 5x5, which no search finishes.
class Opening {
 public:
  explicit Opening(Stub& stub, Duration deadline = 2 * testing::kPatience) {
    context_.set_deadline(std::chrono::system_clock::now() + deadline);
    stub.async()->PredictWinner(&context_, &request_, &response_,
                                [done = done_](const grpc::Status& s) { done->set_value(s); });
  }
  ~Opening() {
    context_.TryCancel();
    status_.wait();
  }

  const grpc::Status& AwaitStatus() const { return status_.get(); }

 private:
  grpc::ClientContext context_;
  const v1::PredictWinnerRequest request_ = FromText<v1::PredictWinnerRequest>(kOpening);
  v1::PredictWinnerResponse response_;
  std::shared_ptr<std::promise<grpc::Status>> done_ =
      std::make_shared<std::promise<grpc::Status>>();
  std::shared_future<grpc::Status> status_ = done_->get_future();
};

class LoadTest : public ServiceTest {
 protected:
  using ServiceTest::ServiceTest;

  // Returns once exactly this many calls hold a place in the long queue.
  void AwaitLongCalls(size_t count) const {
    testing::Eventually([&] { return engine.stats().long_queue.calls == static_cast<int>(count); });
  }

  void StartOpenings(size_t count) {
    while (openings.size() < count) openings.emplace_back(stub);
    AwaitLongCalls(count);
  }

  Health::ServingStatus CheckHealth(const std::string& service) {
    grpc::ClientContext context;
    grpc::health::v1::HealthCheckRequest request;
    request.set_service(service);
    Health response;
    EXPECT_TRUE(grpc::health::v1::Health::Stub(channel).Check(&context, request, &response).ok());
    return response.status();
  }

  std::list<Opening> openings;
};

TEST_F(LoadTest, EveryClassOfWorkGetsPastEndlessSearches) {
  StartOpenings(6);
  EXPECT_EQ(CheckHealth(""), Health::SERVING);
  EXPECT_EQ(Ask(&Stub::PredictWinner, "").second_score(), 6);
  EXPECT_EQ(Ask(&Stub::ScoreBoard,
                "board: '.../.#../##.../..../...' weights: [1,1,1,5,4,1,1,5,3,1,1,1,1,1,1,1,1,1,1]")
                .score(),
            7);
  // The first player loses the empty 2x5 by 2, as computed apart from this project.
  EXPECT_EQ(Ask(&Stub::PredictWinner, "rows: 2 columns: 5 rules: 2").second_score(), 6);
  EXPECT_TRUE(
      Ask(&Stub::ChooseMove, std::string(kOpening) + "time_limit {nanos: 1000000}").has_move());
}

TEST_F(LoadTest, CancelledAndLateCallsLeaveTheQueue) {
  StartOpenings(6);
  EXPECT_EQ(Opening(stub, 20ms).AwaitStatus().error_code(), grpc::DEADLINE_EXCEEDED);
  openings.clear();
  AwaitLongCalls(0);
  EXPECT_EQ(engine.stats().long_queue.load.waiting, 0);
}

TEST_F(LoadTest, FullQueueRefusesAtOnceAndSparesOtherWork) {
  engine::WorkQueue& queue = engine.queue(engine::WorkClass::kLong);
  std::list<engine::WorkQueue::Ticket> everything;
  EXPECT_THROW(while (true) everything.emplace_back(queue, 0), Error);
  EXPECT_EQ(Opening(stub).AwaitStatus().error_code(), grpc::UNAVAILABLE);
  EXPECT_EQ(Ask(&Stub::PredictWinner, "rows: 2 columns: 2 rules: 2").first_score(), 3);
}

TEST_F(LoadTest, MoreBatchesThanTurnsAreAllAnswered) {
  v1::BatchScoreBoardsRequest request;
  request.set_weight_set("contest");
  request.mutable_boards()->Resize(100'000, 0x7FFFF);
  std::vector<std::jthread> callers(24);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      const auto reply = Ask(&Stub::BatchScoreBoards, request);
      EXPECT_EQ(std::count(reply.scores().begin(), reply.scores().end(), 105), 100'000);
    });
  }
}

TEST_F(LoadTest, StoppingServerSaysSoButAnswersUntilItsGraceEnds) {
  StartOpenings(4);
  EXPECT_EQ(CheckHealth("pegbox.v1.SolverService"), Health::SERVING);
  server.BeginStop();
  EXPECT_EQ(CheckHealth(""), Health::NOT_SERVING);
  EXPECT_EQ(CheckHealth("pegbox.v1.SolverService"), Health::NOT_SERVING);
  EXPECT_EQ(Ask(&Stub::PredictWinner, "").second_score(), 6);

  server.Drain(10ms);
  for (const Opening& opening : openings) {
    EXPECT_EQ(opening.AwaitStatus().error_code(), grpc::UNAVAILABLE);
  }
}

TEST_F(LoadTest, StopDoesNotWaitForCallsThatCameAfterIt) {
  server.BeginStop();
  StartOpenings(1);
  server.Drain(kForever);
  EXPECT_EQ(openings.front().AwaitStatus().error_code(), grpc::UNAVAILABLE);
}

TEST_F(LoadTest, HealthCanBeWatchedAndKnowsOnlyItsOwnNames) {
  grpc::health::v1::Health::Stub health(channel);
  grpc::health::v1::HealthCheckRequest other;
  other.set_service("other");
  Health response;
  grpc::ClientContext check;
  EXPECT_EQ(health.Check(&check, other, &response).error_code(), grpc::NOT_FOUND);

  const auto next = [&](auto& watch) { return watch->Read(&response) ? response.status() : -1; };
  std::array<grpc::ClientContext, 2> contexts;
  for (auto& context : contexts) {
    context.set_deadline(std::chrono::system_clock::now() + testing::kPatience);
  }
  const auto unknown = health.Watch(&contexts[0], other);
  const auto whole = health.Watch(&contexts[1], {});
  EXPECT_EQ(next(unknown), Health::SERVICE_UNKNOWN);
  EXPECT_EQ(next(whole), Health::SERVING);
  server.BeginStop();
  EXPECT_EQ(next(whole), Health::NOT_SERVING);
}

TEST_F(LoadTest, CallInFlightFinishesWithinTheGrace) {
  const std::jthread caller([&] {
    const std::string request = std::string(kOpening) + "moves {index: 0} time_limit {seconds: 1}";
    EXPECT_EQ(Ask(&Stub::ReviewGame, request).moves_size(), 1);
  });
  AwaitLongCalls(1);
  server.Drain(kForever);
}

class ShortSolveTimeTest : public LoadTest {
 protected:
  ShortSolveTimeTest() : LoadTest({.memory_bytes = 64 * kMiB, .max_solve_time = 40ms}) {}
};

TEST_F(ShortSolveTimeTest, FailsASearchButOnlyCutsATimeLimit) {
  const grpc::Status status = Opening(stub).AwaitStatus();
  EXPECT_EQ(status.error_code(), grpc::DEADLINE_EXCEEDED);
  EXPECT_THAT(status.error_message(), ::testing::HasSubstr("40 ms; set a longer --max-solve-time"));
  const auto review =
      Ask(&Stub::ReviewGame, std::string(kOpening) + "moves {index: 0} time_limit {seconds: 9999}");
  EXPECT_FALSE(review.moves().at(0).solved());
  EXPECT_EQ(review.time_limit_cut_to().nanos(), 40'000'000);
}

// The transport knows a deflated request by a first byte that would be that field's tag.
TEST(ContractTest, NoRequestHasAField15) {
  const auto& service = *v1::Limits::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    EXPECT_EQ(service.method(i)->input_type()->FindFieldByNumber(15), nullptr) << i;
  }
}

// The dispatcher sets that field without knowing the reply's type.
TEST(ContractTest, EveryCallWithATimeLimitCanSayThatItWasCut) {
  const auto& service = *v1::Limits::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    if (service.method(i)->input_type()->FindFieldByName("time_limit") == nullptr) continue;
    const auto* field = service.method(i)->output_type()->FindFieldByNumber(
        v1::AnalyzePositionResponse::kTimeLimitCutToFieldNumber);
    EXPECT_EQ(field == nullptr ? "" : std::string(field->name()), "time_limit_cut_to") << i;
  }
}

}  // namespace
}  // namespace pegbox::rpc
