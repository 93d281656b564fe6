// The unary calls of https://connectrpc.com/docs/protocol, which gives the expected statuses.
#include <zlib.h>

#include "pegbox/v1/solver_service.pb.h"
#include "tests/http/served.h"

namespace pegbox::http {
namespace {

using ::testing::AllOf;
using ::testing::StartsWith;

auto IsError(int status, const std::string& code, const std::string& words = "") {
  return AllOf(StartsWith(fmt::format(R"({} {{"code":"{}","message":")", status, code)),
               HasSubstr(words));
}

std::string Gzip(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string zipped(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(zipped.data());
  stream.avail_out = static_cast<uInt>(zipped.size());
  deflate(&stream, Z_FINISH);
  zipped.resize(stream.total_out);
  deflateEnd(&stream);
  return zipped;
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
  EXPECT_EQ(last_status, api::kResourceExhausted);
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
    return Answer(HttpCall("ScoreBoard", Gzip(text), "Content-Encoding: gzip\r\n"));
  };
  EXPECT_EQ(
      Ask(HttpCall("ScoreBoard", Gzip(" ") + Gzip(kFullBoard), "Content-Encoding: gzip\r\n")).body,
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
  EXPECT_THAT(refusal(R"({"boards": )" + std::string(kMiB, '[')), HasSubstr("levels deep"));
  std::string zeros = R"({"boards": [0)";
  while (zeros.size() < 2 * kMiB) zeros += ",0";
  EXPECT_THAT(refusal(zeros + "]}"), HasSubstr("values"));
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
