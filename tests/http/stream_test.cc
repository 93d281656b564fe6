// WatchPosition as a stream of the Connect protocol.
#include <vector>

#include "server/base/files/gzip.h"
#include "tests/http/served.h"

namespace pegbox::http {
namespace {

constexpr const char* kStreamType = "application/connect+json";
constexpr const char* kLongWatch =
    R"({"rows": 5, "columns": 5, "rules": "BOXES_RULES_CLASSIC", "timeLimit": "50s"})";

std::string InEnvelope(const std::string& message, char flags = 0) {
  return std::string{flags, 0, 0, static_cast<char>(message.size() >> 8),
                     static_cast<char>(message.size())} +
         message;
}

std::string WatchCall(const std::string& body, std::string_view headers = "") {
  return HttpCall("WatchPosition", body, headers, kStreamType);
}

// Each message of a response, after its flags as a digit.
std::vector<std::string> MessagesOf(HttpClient& client, const HttpResponse& response) {
  EXPECT_EQ(response.status, 200);
  EXPECT_THAT(response.head, HasSubstr(kStreamType));
  std::string body = response.body;
  for (bool more = body.empty(); more;) {
    const std::string chunk = client.ReceiveChunk();
    body += chunk;
    more = !chunk.empty();
  }
  std::vector<std::string> messages;
  while (!body.empty()) {
    const size_t size = static_cast<uint8_t>(body.at(3)) << 8 | static_cast<uint8_t>(body.at(4));
    messages.push_back(std::to_string(body[0]) + body.substr(5, size));
    body.erase(0, 5 + size);
  }
  return messages;
}

using Streams = Served;

TEST_F(Streams, EndWithTheProofAndLeaveTheConnectionUsable) {
  HttpClient client(server.port());
  const std::string request = R"({"rows": 2, "columns": 2, "rules": "BOXES_RULES_CLASSIC"})";
  for (const std::string& call :
       {WatchCall(InEnvelope(request)),
        WatchCall(InEnvelope(GzipMember(request), 1), "Connect-Content-Encoding: gzip\r\n")}) {
    const std::vector<std::string> messages = MessagesOf(client, client.Ask(call));
    ASSERT_GE(messages.size(), 2);
    EXPECT_THAT(
        messages.end()[-2],
        ::testing::StartsWith(R"(0{"outlook":{"lowestLead":2,"highestLead":2,"proven":true)"));
    EXPECT_EQ(messages.back(), "2{}");
  }
  EXPECT_EQ(client.Ask(HttpCall("ScoreBoard", kFullBoard)).body, kFullBoardsReply);
}

TEST_F(Streams, PutAnErrorInTheLastEnvelope) {
  const std::pair<std::string, std::string> cases[] = {
      {InEnvelope(R"({"rows": 11, "columns": 1})"), "rows and columns"},
      {"{}", "one message in an envelope"},
      {InEnvelope("{}") + InEnvelope("{}"), "one message in an envelope"},
      {InEnvelope("{}", 2), "one message in an envelope"},
      {InEnvelope("{}", 1), "needs Connect-Content-Encoding"}};
  for (const auto& [body, text] : cases) {
    HttpClient client(server.port());
    EXPECT_THAT(
        MessagesOf(client, client.Ask(WatchCall(body))),
        ::testing::ElementsAre(AllOf(
            ::testing::StartsWith(R"(2{"error":{"code":"invalid_argument")"), HasSubstr(text))));
  }
}

TEST_F(Streams, AndUnaryCallsEachNeedTheirOwnContentType) {
  EXPECT_THAT(Ask(HttpCall("WatchPosition", "{}")).head,
              AllOf(HasSubstr(" 415 "), HasSubstr(kStreamType)));
  EXPECT_EQ(Ask(HttpCall("AnalyzePosition", InEnvelope("{}"), "", kStreamType)).status, 415);
}

TEST_F(Streams, StopTheirWorkWhenTheReaderVanishes) {
  {
    HttpClient client(server.port());
    client.Ask(WatchCall(InEnvelope(kLongWatch)));
    EXPECT_THAT(client.ReceiveChunk(), HasSubstr("bestMove"));
  }
  testing::Eventually([&] { return last_status == api::StatusCode::kCancelled; });
}

TEST_F(Streams, EndCleanlyWhenTheServerStops) {
  HttpClient client(server.port());
  const HttpResponse response = client.Ask(WatchCall(InEnvelope(kLongWatch)));
  engine.Abort();
  EXPECT_THAT(MessagesOf(client, response).back(),
              ::testing::StartsWith(R"(2{"error":{"code":"unavailable")"));
}

}  // namespace
}  // namespace pegbox::http
