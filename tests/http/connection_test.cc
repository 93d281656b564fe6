// HTTP/1.1 itself: framing, limits, clients that leave, and the routes that are not calls.
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <optional>

#include "tests/http/served.h"

namespace pegbox::http {
namespace {

using testing::Eventually;

TEST_F(Served, ServesThePageUnderItsPolicy) {
  const HttpResponse page = Ask(HttpGet("/?game=boxes"));
  EXPECT_EQ(page.body, "<!doctype html>");
  EXPECT_THAT(page.head, HasSubstr("Content-Security-Policy: default-src 'none';"));
  EXPECT_THAT(Ask(HttpGet("/app.js")).head, HasSubstr("Content-Type: text/javascript"));
  const size_t tag = page.head.find("ETag: ") + 6;
  const std::string known =
      "If-None-Match: " + page.head.substr(tag, page.head.find('\n', tag) + 1 - tag);
  EXPECT_EQ(Ask(HttpGet("/", known)).status, 304);
  EXPECT_EQ(Ask(HttpGet("/app.js", known)).status, 200);
  EXPECT_EQ(Ask(HttpGet("/../etc/passwd")).status, 404);

  HttpClient client(server.port());
  client.Send("HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  EXPECT_THAT(client.Receive(/*has_body=*/false).head, HasSubstr("Content-Length: 15\r\n"));
  EXPECT_THAT(client.Ask(HttpGet("/healthz")).head, ::testing::StartsWith("HTTP/1.1 200 "));
}

TEST_F(Served, NeedsOneHostAndTakesItFromAWholeUrl) {
  const auto status = [&](const std::string& head) { return Ask(head + "\r\n").status; };
  EXPECT_EQ(status("GET /healthz HTTP/1.1\r\n"), 400);
  EXPECT_EQ(status("GET /healthz HTTP/1.1\r\nHost: localhost\r\nHost: localhost\r\n"), 400);
  EXPECT_EQ(status("GET /healthz HTTP/1.0\r\n"), 200);
  EXPECT_EQ(status("GET http://localhost:80/healthz?a=/b HTTP/1.1\r\nHost: other.example\r\n"),
            200);
  EXPECT_EQ(status("GET HTTP://localhost HTTP/1.1\r\nHost: localhost\r\n"), 200);
  EXPECT_EQ(status("GET http://other.example/healthz HTTP/1.1\r\nHost: localhost\r\n"), 403);
}

TEST_F(Served, DatesEveryResponse) {
  for (const char* path : {"/", "/missing"}) {
    EXPECT_THAT(Ask(HttpGet(path)).head,
                ::testing::ContainsRegex(
                    "Date: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} 2[0-9]{3} [0-9:]{8} GMT\r\n"));
  }
}

// The kernel would otherwise drop a slow reader sooner than the server's own limit does.
TEST_F(Served, LeavesTheKernelNoTimeoutOfItsOwn) {
  HttpClient client(server.port());
  ASSERT_EQ(client.Ask(HttpGet("/healthz")).status, 200);
  int sockets = 0;
  for (int socket = 0; socket < 256; ++socket) {
    int milliseconds = 0;
    socklen_t size = sizeof milliseconds;
    if (getsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &milliseconds, &size) != 0) continue;
    ++sockets;
    EXPECT_EQ(milliseconds, 0);
  }
  EXPECT_GE(sockets, 3);  // The listener, and both ends of the connection.
}

TEST_F(Served, AnswersRequestsSentTogetherInOrder) {
  const std::string slow = HttpCall("PredictWinner", kEmpty5x5, "Connect-Timeout-Ms: 5\r\n");
  std::string requests;
  for (int i = 0; i < 50; ++i) requests += slow + HttpCall("ScoreBoard", kFullBoard) + HttpGet("/");
  HttpClient client(server.port());
  client.Send(requests);
  for (int i = 0; i < 50; ++i) {
    ASSERT_EQ(client.Receive().status, 504);
    ASSERT_EQ(client.Receive().body, kFullBoardsReply);
    ASSERT_EQ(client.Receive().body, "<!doctype html>");
  }
}

TEST_F(Served, ReadsARequestHoweverItIsCutUp) {
  const std::string request = HttpCallHead("ScoreBoard") + "Transfer-Encoding: chunked\r\n\r\n" +
                              fmt::format("1\r\n \r\n{:x}\r\n{}\r\n0\r\nOrigin: trailer\r\n\r\n",
                                          kFullBoard.size(), kFullBoard);
  HttpClient bystander(server.port());
  for (size_t cut = 1; cut < request.size(); ++cut) {
    HttpClient client(server.port());
    client.Send(request.substr(0, cut));
    ASSERT_EQ(bystander.Ask(HttpGet("/healthz")).status, 200);  // The first part is read meanwhile.
    ASSERT_EQ(client.Ask(request.substr(cut)).body, kFullBoardsReply) << cut;
  }
}

TEST_F(Served, AsksForABodyOnlyIfItWillReadIt) {
  const auto head = [](size_t length) {
    return fmt::format("{}Expect: 100-continue\r\nContent-Length: {}\r\n\r\n",
                       HttpCallHead("ScoreBoard"), length);
  };
  HttpClient client(server.port());
  EXPECT_EQ(client.Ask(head(kFullBoard.size())).status, 100);
  EXPECT_EQ(client.Ask(kFullBoard).body, kFullBoardsReply);
  EXPECT_EQ(client.Ask(head(size_t{1} << 40)).status, 429);
  EXPECT_EQ(client.Receive().status, 0);
}

TEST_F(Served, RefusesOversizedHeadersAndChunks) {
  const auto header = [](size_t size) { return "Cookie: " + std::string(size, 'a') + "\r\n"; };
  EXPECT_EQ(Ask(HttpGet("/", header(15 * kKiB))).status, 200);
  EXPECT_EQ(Ask(HttpGet("/", header(kMiB))).status, 431);
  std::string many;
  while (many.size() <= 16 * kKiB) many += header(1);
  EXPECT_EQ(Ask(HttpGet("/", many)).status, 431);
  EXPECT_EQ(Ask(HttpGet("/" + std::string(20 * kKiB, 'a'))).status, 431);
  // Each read ends just after a line does, and Beast then counts afresh.
  HttpClient trickle(server.port());
  trickle.Send("GET / HTTP/1.1\r\nO");
  for (int line = 0; line < 100; ++line) {
    trickle.Send("rigin: " + std::string(1000, 'a') + "\r\nO");
    ASSERT_EQ(Ask(HttpGet("/healthz")).status, 200);
  }
  EXPECT_EQ(trickle.Receive().status, 431);

  std::string endless = HttpCallHead("ScoreBoard") + "Transfer-Encoding: chunked\r\n\r\n";
  while (endless.size() < 5 * kMiB) endless += "1000\r\n" + std::string(0x1000, ' ') + "\r\n";
  EXPECT_EQ(Ask(endless).status, 429);
}

TEST_F(Served, ClosesAConnectionWhoseFramingIsInDoubt) {
  const std::string head = HttpCallHead("GetServerInfo");
  for (const std::string& request : std::vector<std::string>{
           "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", "\x16\x03\x01 a TLS greeting\r\n\r\n",
           head + "Content-Length: 2\r\nContent-Length: 3\r\n\r\n{} ",
           head + "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n",
           head + "Transfer-Encoding: gzip\r\n\r\n", head + "Content-Length: -2\r\n\r\n{}",
           head + "Transfer-Encoding: chunked\r\n\r\nzz\r\n{}\r\n0\r\n\r\n"}) {
    HttpClient client(server.port());
    EXPECT_EQ(client.Ask(request + HttpGet("/")).status, 400) << request;
    EXPECT_EQ(client.Receive().status, 0) << request;
  }
  // A body that is not read must not be taken for the next request.
  HttpClient client(server.port());
  EXPECT_EQ(client.Ask(HttpCall("Nothing", HttpGet("/"))).status, 501);
  EXPECT_EQ(client.Receive().status, 0);
}

TEST_F(Served, ACallerThatLeavesStopsItsWork) {
  std::optional<HttpClient> client(server.port());
  client->Send(HttpCall("PredictWinner", kEmpty5x5));
  Eventually([&] { return engine.queue(engine::WorkClass::kLong).stats().queue_bytes > 0; });
  client.reset();
  Eventually([&] { return last_status != api::StatusCode::kUnknown; });
  EXPECT_EQ(last_status, api::StatusCode::kCancelled);
}

TEST_F(Served, AStopTurnsHealthButStillAnswers) {
  HttpClient client(server.port());
  EXPECT_EQ(client.Ask(HttpGet("/healthz")).status, 200);
  server.BeginStop();
  EXPECT_EQ(Ask(HttpGet("/healthz")).status, 503);
  const HttpResponse last = client.Ask(HttpCall("ScoreBoard", kFullBoard));
  EXPECT_EQ(last.body, kFullBoardsReply);
  EXPECT_THAT(last.head, HasSubstr("Connection: close\r\n"));
  EXPECT_EQ(client.Receive().status, 0);
}

}  // namespace
}  // namespace pegbox::http
