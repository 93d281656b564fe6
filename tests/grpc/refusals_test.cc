// Bad input gets its status and a message that names the field, and the server carries on.
#include <fmt/core.h>
#include <google/protobuf/descriptor.h>
#include <grpcpp/generic/generic_stub.h>

#include <functional>
#include <future>

#include "tests/grpc/service_test.h"

namespace pegbox::rpc {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const google::protobuf::ServiceDescriptor& Contract() {
  return *v1::Limits::descriptor()->file()->service(0);
}

std::unique_ptr<Message> NewRequest(const std::string& method) {
  const auto* type = Contract().FindMethodByName(method)->input_type();
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

class RefusalsTest : public ServiceTest {
 protected:
  grpc::Status Send(const std::string& method, const std::string& bytes) {
    grpc::Slice slice(bytes);
    const grpc::ByteBuffer request(&slice, 1);
    grpc::ByteBuffer reply;
    grpc::ClientContext context;
    auto done = std::make_shared<std::promise<grpc::Status>>();
    grpc::GenericStub(channel).UnaryCall(
        &context, "/pegbox.v1.SolverService/" + method, {}, &request, &reply,
        [done](const grpc::Status& status) { done->set_value(status); });
    return done->get_future().get();
  }

  // The message of an INVALID_ARGUMENT.
  std::string RefusalOfBytes(const std::string& method, const std::string& bytes) {
    const grpc::Status status = Send(method, bytes);
    EXPECT_EQ(status.error_code(), grpc::INVALID_ARGUMENT) << status.error_message();
    return status.error_message();
  }

  std::string Refusal(const std::string& method, const std::string& text) {
    const std::unique_ptr<Message> request = NewRequest(method);
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, request.get())) << text;
    return RefusalOfBytes(method, request->SerializeAsString());
  }

  // Each case is a request, and how the message starts.
  void ExpectRefusals(const std::string& method,
                      const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [request, message] : cases) {
      EXPECT_THAT(Refusal(method, request), StartsWith(message)) << request;
    }
  }

  void TearDown() override { EXPECT_EQ(Ask(&Stub::PredictWinner, "").second_score(), 6); }
};

TEST_F(RefusalsTest, BadBoards) {
  const std::string full = "board: '###################' ";
  ExpectRefusals(
      "ScoreBoard",
      {{"", "board: found 0 cells, but shape hex19 has 19"},
       {"board: '##################'", "board: found 18 cells"},
       {"board: '##x'", "board: character 3 is \"x\""},
       {"board: '####/###/#####/####/###'", "board: "},
       {full + "goal: '#'", "goal: found 1 cell"},
       {full + "weights: [1, 2]", "weights: found 2 weights, but shape hex19 has 19"},
       {full + "weights: [1, -10000001]", "weights[1]: -10000001 is out of range"},
       {full + "weights: 1 weight_set: 'contest'", "weights and weight_set: give one or the other"},
       {full + "rules: 3", "rules: unknown enum value 3 (expected PEG_RULES_FREE_REMOVAL or"},
       {full + "shape: 'hex19'", "rules: required when a shape is named"},
       {"shape: 'hex20' rules: 1", "shape: no shape is named \"hex20\""},
       {"shape: 'square7x10' rules: 1", "shape: \"square7x10\" has 70 cells"},
       {"shape: 'hex19' custom_shape {}", "shape and custom_shape: give one or the other"},
       {"custom_shape {drawing: '...'} rules: 1", "custom_shape.lattice: required"},
       {"custom_shape {lattice: 9}", "custom_shape.lattice: unknown enum value 9"},
       {"custom_shape {lattice: 1 drawing: '.o.'} rules: 1", "custom_shape.drawing: "},
       {"custom_shape {lattice: 1 drawing: '...'} board: '##.'", "rules: required"},
       {"shape: 'square1x3' rules: 1 board: '##.' weight_set: 'contest'",
        "weight_set: found 19 weights"}});
  ExpectRefusals("BatchScoreBoards",
                 {{"boards: [1, 524288]", "boards[1]: mask 524288 has bit 19"}});
}

TEST_F(RefusalsTest, UnknownWeightSetListsTheKnownOnes) {
  const auto request = FromText<v1::BatchScoreBoardsRequest>("weight_set: 'other'");
  const grpc::Status status = Send("BatchScoreBoards", request.SerializeAsString());
  EXPECT_EQ(status.error_code(), grpc::NOT_FOUND);
  EXPECT_EQ(status.error_message(),
            "weight_set: there is no weight set named \"other\"; this server has contest");
}

TEST_F(RefusalsTest, BadGames) {
  for (const char* method : {"PredictWinner", "ReviewGame", "ChooseMove"}) {
    ExpectRefusals(
        method,
        {{"moves: [{index: 0}, {index: 1}, {index: 2}, {from_dot: 4 to_dot: 5}]",
          "moves[3]: dots 4 and 5 are not adjacent on a 3x3 grid (dots are numbered 1 to 16 by "
          "rows)"},
         {"moves {from_dot: 16 to_dot: 17}", "moves[0]: dot 17 "},
         {"moves {from_dot: 1}", "moves[0]: dot 0 "},
         {"moves {}", "moves[0]: an edge needs from_dot and to_dot, or index"},
         {"moves {index: 24}", "moves[0]: edge 24 does not exist"},
         {"moves {from_dot: 1 to_dot: 2 index: 1}", "moves[0]: index is 1, but"},
         {"moves: [{index: 0}, {from_dot: 2 to_dot: 1}]",
          "moves[1]: the edge between dots 1 and 2"},
         {"start {edges {index: 0} to_move: 1} moves {index: 0}", "moves[0]: the edge between"},
         {"start {edges: [{index: 0}, {index: 0}] to_move: 1}", "start.edges[1]: the edge between"},
         {"start {edges {index: 0}}", "start.to_move: required"},
         {"start {to_move: 3}", "start.to_move: unknown enum value 3"},
         {"start {first_score: 1}", "start: the scores 1 and 0 must add up"},
         {"start {first_score: 1 second_score: -1}", "start: the scores 1 and -1"},
         {"start {second_score: 1 ignore_closed_boxes: true}", "start: the scores are 0 and 1"},
         {"rows: 3 rules: 1", "rows and columns: give both or neither"},
         {"rows: 3 columns: 3", "rules: required when a size is named"},
         {"rows: 11 columns: 4294967295 rules: 1", "rows and columns: a 11x4294967295 grid is out"},
         {"rules: -1", "rules: unknown enum value -1"}});
  }
}

TEST_F(RefusalsTest, WhatOnlyOneCallRefuses) {
  ExpectRefusals("PredictWinner", {{"rows: 5 columns: 6 rules: 2", "moves: 71 edges of the 5x6"}});
  ExpectRefusals("AnalyzePosition", {{"moves {index: 24}", "moves[0]: edge 24"},
                                     {"rows: 8 columns: 8", "rules: required"},
                                     {"time_limit {seconds: -1}", "time_limit: -1 s"}});
  ExpectRefusals("BatchPredictWinners",
                 {{"requests {} requests {moves {index: 99}}", "requests[1].moves[0]: edge 99"},
                  {"requests {} requests {rules: 5}", "requests[1].rules: unknown enum value 5"}});
  ExpectRefusals(
      "EvaluatePositions",
      {{"positions: [0, 16777216]", "positions[1]: mask 16777216 has bit 24"},
       {"rows: 5 columns: 6 rules: 2 positions: 0", "rows and columns: a 5x6 grid has 71 edges"},
       {R"(wide_positions: ["", "\0\0\0\1"])", "wide_positions[1]: edge 24 does not"},
       {R"(wide_positions: "" positions: 0)", "positions and wide_positions: give one"},
       {R"(rows: 6 columns: 6 rules: 2 wide_positions: "")",
        "wide_positions[0]: 84 edges of the 6x6"},
       {"time_limit {seconds: -1}", "time_limit: -1 s and 0 ns"}});
  ExpectRefusals("ChooseMove",
                 {{"strength: 6", "strength: 6 is not from 1 to 5"},
                  {"skill: 101", "skill: 101 is not from 1 to 100"},
                  {"strength: 2 skill: 30", "strength and skill: give only one"},
                  {"time_limit {nanos: 1000000000}", "time_limit: "},
                  {"rows: 1 columns: 1 rules: 2 moves: [{index:0},{index:1},{index:2},{index:3}]",
                   "moves: the game is over"}});
}

TEST_F(RefusalsTest, BatchesPastTheirLimits) {
  v1::BatchScoreBoardsRequest boards;
  boards.mutable_boards()->Resize(100'001, 0);
  EXPECT_THAT(RefusalOfBytes("BatchScoreBoards", boards.SerializeAsString()),
              StartsWith("boards: a batch holds at most 100000, and this one has 100001"));
  v1::EvaluatePositionsRequest positions;
  positions.mutable_positions()->Resize(500'000, 0);
  EXPECT_THAT(RefusalOfBytes("EvaluatePositions", positions.SerializeAsString()),
              StartsWith("positions: a batch holds at most 100000"));

  const auto empty_requests = [](int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes.append("\x0A\x00", 2);
    return bytes;
  };
  EXPECT_TRUE(Send("BatchPredictWinners", empty_requests(1000)).ok());
  EXPECT_THAT(RefusalOfBytes("BatchPredictWinners", empty_requests(1001)),
              StartsWith("requests: a batch holds at most 1000"));
  EXPECT_THAT(RefusalOfBytes("BatchPredictWinners", empty_requests(2'000'000)),
              HasSubstr("over 250000 elements"));
}

// Calls `visit` with the path to `message` and to every message that can lie below it.
void ForEachNested(Message& message, const std::string& path,
                   const std::function<void(Message&, const std::string&)>& visit) {
  visit(message, path);
  const auto& reflection = *message.GetReflection();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->message_type() == nullptr) continue;
    const std::string inner = path + (path.empty() ? "" : ".") + std::string(field->name());
    if (field->is_repeated()) {
      ForEachNested(*reflection.AddMessage(&message, field), inner + "[0]", visit);
    } else {
      ForEachNested(*reflection.MutableMessage(&message, field), inner, visit);
    }
  }
}

TEST_F(RefusalsTest, UnknownFieldAtAnyDepthOfAnyCall) {
  for (int i = 0; i < Contract().method_count(); ++i) {
    const std::string method(Contract().method(i)->name());
    const std::unique_ptr<Message> request = NewRequest(method);
    ForEachNested(*request, "", [&](Message& message, const std::string& path) {
      auto& unknown = *message.GetReflection()->MutableUnknownFields(&message);
      unknown.AddVarint(99, 1);
      EXPECT_THAT(RefusalOfBytes(method, request->SerializeAsString()),
                  StartsWith(path + (path.empty() ? "" : ": ") + "unknown field number 99"));
      unknown.Clear();
    });
  }
}

TEST_F(RefusalsTest, WhatFollowsTheDotsOfAMoveIsCheckedToo) {
  // The move 1-2, and then two bytes more inside it.
  v1::PredictWinnerRequest request;
  request.add_moves()->set_from_dot(1);
  request.mutable_moves(0)->set_to_dot(2);
  const std::string move = request.SerializeAsString();
  const auto refusal = [&](const std::string& more) {
    return RefusalOfBytes("PredictWinner", move.substr(0, 1) + '\x06' + move.substr(2) + more);
  };
  EXPECT_THAT(refusal("\x78\x01"), StartsWith("moves[0]: unknown field number 15"));
  EXPECT_THAT(refusal(std::string("\x0A\x00", 2)),
              StartsWith("moves[0].from_dot: the bytes are not a valid"));
  for (const char* cut_short : {"\x09\x01", "\x08\x80"}) {
    EXPECT_THAT(refusal(cut_short),
                StartsWith("the bytes are not a valid pegbox.v1.PredictWinner"));
  }
}

// A thread parses into the message of its last call. Every thread gets both kinds here.
TEST_F(RefusalsTest, NothingOfOneRequestStaysForTheNext) {
  for (int round = 0; round < 50; ++round) {
    EXPECT_THAT(Refusal("PredictWinner",
                        "rows: 2 columns: 2 rules: BOXES_RULES_CLASSIC with_best_line: true "
                        "start { first_score: 3 } moves { index: 0 }"),
                StartsWith("start"));
    const auto reply = Ask(&Stub::PredictWinner, "");
    EXPECT_EQ(reply.second_score(), 6);
    EXPECT_EQ(reply.best_line_size(), 0);
  }
}

TEST_F(RefusalsTest, BytesThatAreNoRequest) {
  const std::vector<std::string> cases = {
      "\xFF\xFF\xFF",        // A tag that never ends.
      "\x0A\x05#",           // A board that is cut short.
      "\x08\x01",            // A board that is a number.
      "\x0A\x02\xC3\x28",    // A board that is not UTF-8.
      "\x12\x01\x80",        // Half a weight.
      std::string(1, '\0'),  // Field 0.
  };
  for (const std::string& bytes : cases) {
    EXPECT_THAT(RefusalOfBytes("ScoreBoard", bytes),
                HasSubstr("not a valid pegbox.v1.ScoreBoardRequest"));
  }
}

TEST_F(RefusalsTest, UsersTextIsEscapedAndShortened) {
  const std::string message =
      Refusal("ScoreBoard", fmt::format(R"(shape: '\n\033[2J{}')", std::string(100'000, 'x')));
  EXPECT_THAT(message, HasSubstr(R"("\n\x1)"));
  EXPECT_LT(message.size(), 300);
}

}  // namespace
}  // namespace pegbox::rpc
