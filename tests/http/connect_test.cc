// The unary calls of https://connectrpc.com/docs/protocol, which gives the expected statuses.
#include <fmt/ranges.h>

#include "pegbox/v1/solver_service.pb.h"
#include "server/base/files/gzip.h"
#include "tests/http/served.h"

namespace pegbox::http {
namespace {

using ::testing::AllOf;
using ::testing::StartsWith;

auto IsError(int status, const std::string& code, const std::string& words = "") {
  return AllOf(StartsWith(fmt::format(R"({} {{"code":"{}","message":")", status, code)),
               HasSubstr(words));
}

TEST_F(Served, AnswersInTheFormOfTheRequest) {
  const HttpResponse json =
      Ask(HttpCall("ScoreBoard", kFullBoard, "Connect-Protocol-Version: 1\r\n",
                   "Application/JSON; charset=utf-8"));
  EXPECT_EQ(json.body, kFullBoardsReply);
  EXPECT_THAT(json.head, HasSubstr("Content-Type: application/json\r\n"));

  v1::ScoreBoardRequest request;
  request.set_board("##./..../...../..../...");
  const HttpResponse binary =
      Ask(HttpCall("ScoreBoard", request.SerializeAsString(), "", "application/proto"));
  v1::ScoreBoardResponse reply;
  ASSERT_TRUE(reply.ParseFromString(binary.body));
  EXPECT_EQ(reply.score(), 1);
  EXPECT_THAT(binary.head, HasSubstr("Content-Type: application/proto\r\n"));
  EXPECT_THAT(Answer(HttpCall("ScoreBoard", "{}", "", "application/proto")),
              IsError(400, "invalid_argument"));
}

TEST_F(Served, EveryCallOfTheContractHasARoute) {
  const auto& service = *v1::Limits::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    const auto& method = *service.method(i);
    if (method.server_streaming()) continue;  // See stream_test.cc.
    EXPECT_THAT(Answer(HttpCall(std::string(method.name()), R"({"nothing": 1})")),
                IsError(400, "invalid_argument", std::string(method.input_type()->full_name())));
  }
}

TEST_F(Served, JsonTakesBothSpellingsAndKeepsAll64Bits) {
  // On a row of 64 cells, pegs on the last two allow one jump, and pegs on both ends none.
  EXPECT_THAT(Answer(HttpCall("BatchScoreBoards", R"({"shape": "square1x64", "rules": 2,
                              "boards": ["13835058055282163712", 9223372036854775809]})")),
              StartsWith(R"(200 {"scores":[1,0])"));
  for (const char* field : {"with_solution", "withSolution"}) {
    const std::string request =
        fmt::format(R"({{"board": "##.{}", "{}": true}})", std::string(16, '.'), field);
    EXPECT_THAT(Answer(HttpCall("ScoreBoard", request)), HasSubstr(R"("fromCell":1,"overCell":2)"));
  }
}

TEST_F(Served, EachStatusHasItsCodeAndNumber) {
  EXPECT_THAT(Answer(HttpCall("ScoreBoard", R"({"board": "<b>\n"})")),
              IsError(400, "invalid_argument", "board: "));
  EXPECT_THAT(
      Answer(HttpCall("ScoreBoard", R"({"board": "###################", "weightSet": "none"})")),
      IsError(404, "not_found"));
  EXPECT_THAT(Answer(HttpCall("PredictWinner", kEmpty5x5, "Connect-Timeout-Ms: 20\r\n")),
              IsError(504, "deadline_exceeded"));
  EXPECT_THAT(Answer(HttpCall("ScoreBoard", std::string((4 << 20) + 1, ' '))),
              IsError(429, "resource_exhausted"));
  EXPECT_EQ(last_status, api::StatusCode::kResourceExhausted);
  EXPECT_THAT(Answer(HttpCall("scoreBoard", "{}")), IsError(501, "unimplemented"));
  engine.Abort();
  EXPECT_THAT(Answer(HttpCall("PredictWinner", kEmpty5x5)), IsError(503, "unavailable"));
}

TEST_F(Served, ChecksTheProtocolsHeaders) {
  for (const char* timeout : {"0", "-1", "+1", "1.5", "1s", "12345678901", ""}) {
    EXPECT_THAT(Answer(HttpCall("ScoreBoard", kFullBoard,
                                fmt::format("Connect-Timeout-Ms: {}\r\n", timeout))),
                IsError(400, "invalid_argument", "Connect-Timeout-Ms"));
  }
  EXPECT_EQ(Ask(HttpCall("ScoreBoard", kFullBoard, "connect-timeout-ms: 9999999999\r\n")).status,
            200);
  EXPECT_EQ(Ask(HttpCall("ScoreBoard", kFullBoard, "Connect-Protocol-Version: 2\r\n")).status, 400);
  for (const char* type : {"text/plain", "application/grpc", "application/connect+json", ""}) {
    EXPECT_EQ(Ask(HttpCall("ScoreBoard", kFullBoard, "", type)).status, 415) << type;
  }
  EXPECT_THAT(Ask(HttpGet("/pegbox.v1.SolverService/ScoreBoard")).head,
              AllOf(HasSubstr(" 405 "), HasSubstr("Allow: POST\r\n")));
}

TEST_F(Served, InflatesGzipUpToTheLimit) {
  const auto zipped = [&](const std::string& text) {
    return Answer(HttpCall("ScoreBoard", GzipMember(text), "Content-Encoding: gzip\r\n"));
  };
  EXPECT_EQ(Ask(HttpCall("ScoreBoard", GzipMember(" ") + GzipMember(kFullBoard),
                         "Content-Encoding: gzip\r\n"))
                .body,
            kFullBoardsReply);
  EXPECT_EQ(zipped(kFullBoard), "200 " + kFullBoardsReply);
  EXPECT_EQ(zipped(kFullBoard + std::string(kMiB, ' ')), "200 " + kFullBoardsReply);
  EXPECT_THAT(zipped(kFullBoard + std::string(4 * kMiB, ' ')), IsError(429, "resource_exhausted"));
  EXPECT_THAT(Answer(HttpCall("ScoreBoard", kFullBoard, "Content-Encoding: gzip\r\n")),
              IsError(400, "invalid_argument", "damaged"));
  EXPECT_EQ(
      Ask(HttpCall("GetServerInfo", "", "Content-Encoding: gzip\r\n", "application/proto")).status,
      200);
  EXPECT_THAT(Answer(HttpCall("ScoreBoard", kFullBoard, "Content-Encoding: br\r\n")),
              IsError(501, "unimplemented", "gzip"));
}

TEST_F(Served, RefusesWhatIsNotJsonOrIsTooMuchOfIt) {
  const auto refusal = [&](const std::string& json) {
    return Answer(HttpCall("BatchScoreBoards", json));
  };
  for (const char* json :
       {"", "[]", "null", "{", "{boards: []}", R"({"boards": [1,]})", "{} {}",
        "{\"shape\": \"\xFF\"}", R"({"boards": [-1]})", R"({"boards": [0, null]})",
        R"({"boards": [1.5]})", R"({"rules": "PEG_RULES_NONE"})", R"({"rules": 9})",
        R"({"shape": 1})"}) {
    EXPECT_THAT(refusal(json), IsError(400, "invalid_argument")) << json;
  }
  EXPECT_THAT(refusal(R"({"boards": )" + std::string(kMiB, '[')),
              HasSubstr("boards[0]: it cannot be a list"));
  std::string zeros = R"({"boards": [0)";
  while (zeros.size() < 2 * kMiB) zeros += ",0";
  EXPECT_THAT(refusal(zeros + "]}"), HasSubstr("elements"));
}

TEST_F(Served, RefusesJsonThatCouldShiftOrJoinAList) {
  const std::pair<std::string, std::string> faults[] = {
      {R"("positions": [[1,1,1,0],[0,0,1,1]])", "positions[0]: it cannot be a list"},
      {R"("positions": ["7",[],"12"])", "positions[1]: it cannot be a list"},
      {R"("positions": ["7",{},"12"])", "positions[1]: it cannot be an object"},
      {R"("positions": ["7",null])", "positions[1]: expected a whole number"},
      {R"("positions": ["7"], "positions": ["12"])", "positions: it is given twice"},
      {R"("widePositions": ["AQ"], "wide_positions": ["Ag"])", "wide_positions: it is given twice"},
      {R"("positions": "7")", "positions: expected a list"},
      {R"("positions": [1.8446744073709552e19])", "positions[0]: expected a whole number"},
      {R"("rows": [3])", "rows: it cannot be a list"},
      {R"("rows": 4294967299)", "rows: expected a whole number"},
      {R"("withBestMoves": 1)", "with_best_moves: expected true or false"},
      {R"("timeLimit": 5)", "time_limit: expected a time"},
      {R"("timeLimit": "99999999999999999999s")", "time_limit: expected a time"},
      {R"("widePositions": ["?"])", "wide_positions[0]: expected base64"},
  };
  for (const auto& [fields, words] : faults) {
    EXPECT_THAT(Answer(HttpCall("EvaluatePositions", "{" + fields + "}")),
                IsError(400, "invalid_argument", words));
  }
  EXPECT_THAT(
      Answer(HttpCall("BatchPredictWinners",
                      R"({"requests": [{}, {"moves": [{"index": 1, "index": 2}]}]})")),
      HasSubstr(R"("debug":{"field":"requests[1].moves[0].index","text":"it is given twice"})"));
  // On 1x1 with one edge left, the mover takes the box.
  EXPECT_THAT(Answer(HttpCall("EvaluatePositions",
                              R"({"rows": 1.0, "columns": "1e0", "rules": "BOXES_RULES_CLASSIC",
                              "widePositions": ["Bw==", "Dg"], "positions": null, "timeLimit": "1.5s"})")),
              StartsWith(R"(200 {"margins":[1,1])"));
}

TEST_F(Served, ALongListComesUnderOneKey) {
  const std::string full_grids =
      fmt::format("{}", fmt::join(std::vector<std::string>(2000, R"("////")"), ","));
  const std::string reply =
      Answer(HttpCall("EvaluatePositions",
                      R"({"withBestMoves": true, "withMoveMargins": true, "widePositions": [)" +
                          full_grids + "]}"));
  for (const char* key : {R"("margins")", R"("wideBestMoves")", R"("moveMargins")"}) {
    EXPECT_THAT(reply, HasSubstr(key));
    EXPECT_EQ(reply.find(key), reply.rfind(key));
  }
}

TEST_F(Served, TheNamedShapesDrawingsAreThoseShapes) {
  v1::GetServerInfoResponse info;
  ASSERT_TRUE(
      info.ParseFromString(Ask(HttpCall("GetServerInfo", "", "", "application/proto")).body));
  ASSERT_EQ(info.named_shapes_size(), info.shapes_size() - 1);
  EXPECT_EQ(info.named_shapes(1).shape().drawing(), "   .\n  . .\n . . .\n. . . .");
  for (const v1::NamedShape& named : info.named_shapes()) {
    const bool is_square = named.shape().lattice() == v1::LATTICE_SQUARE;
    const auto drawn = pegs::Shape::Drawn(
        is_square ? pegs::Lattice::kSquare : pegs::Lattice::kHexagonal, named.shape().drawing());
    EXPECT_EQ(drawn.key(), pegs::Shape::Named(named.name()).key()) << named.name();
  }
}

}  // namespace
}  // namespace pegbox::http
