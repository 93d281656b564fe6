// Which sites' pages may call the server, and under which names it answers.
#include "server/base/error.h"
#include "tests/http/served.h"

namespace pegbox::http {
namespace {

TEST(HttpAccess, OriginsAreKeptAsABrowserWritesThem) {
  EXPECT_EQ(ParseOrigin("HTTPS://Example.com:443/"), "https://example.com");
  EXPECT_EQ(ParseOrigin("http://[::1]:3000"), "http://[::1]:3000");
  EXPECT_EQ(ParseOrigin("https://example.com:80"), "https://example.com:80");
  for (const char* bad : {"example.com", "null", "https://example.com/app", "https://*.example.com",
                          "://a", "https://"}) {
    EXPECT_THROW(ParseOrigin(bad), Error) << bad;
  }
  EXPECT_EQ(ParseHostName("Pegbox.Example.:8080"), "pegbox.example");
  EXPECT_THROW(ParseHostName("http://pegbox.example"), Error);
}

TEST(HttpAccess, OnLoopbackOnlyItsNamesAndTheListedOnesAreAnswered) {
  const OriginPolicy origin_policy = {.host_names = {"pegbox.example"}};
  for (const char* host : {"localhost", "LOCALHOST.:80", "a.localhost:1", "127.0.0.1:8080",
                           "127.9.9.9", "[::1]", "[::1]:8080", "pegbox.example:443"}) {
    EXPECT_TRUE(origin_policy.AllowsHost(host)) << host;
  }
  for (const char* host :
       {"", "other.example", "localhost.other.example", "127.0.0.1.other.example", "notlocalhost",
        "192.0.2.1", "other.example, localhost", "localhost:80@other.example"}) {
    EXPECT_FALSE(origin_policy.AllowsHost(host)) << host;
  }
}

TEST(HttpAccess, OffLoopbackNamesAreCheckedOnceOneIsListed) {
  EXPECT_TRUE(OriginPolicy{.on_loopback = false}.AllowsHost("other.example"));
  const OriginPolicy origin_policy = {.host_names = {"localhost"}, .on_loopback = false};
  EXPECT_FALSE(origin_policy.AllowsHost("other.example"));
  EXPECT_TRUE(origin_policy.AllowsHost("192.0.2.1:8080"));
}

TEST(HttpAccess, APlainPageIsNotOfATlsServersOrigin) {
  EXPECT_TRUE(OriginPolicy{}.IsSameOrigin("https://a.example", "A.example"));
  EXPECT_FALSE(OriginPolicy{.uses_tls = true}.IsSameOrigin("http://a.example", "a.example"));
}

TEST_F(Served, AnotherSiteMakesNoCallWithAnyContentType) {
  for (const char* origin : {"https://other.example", "null", "http://localhost:3000",
                             "http://friend.example", "https://friend.example.other.example"}) {
    for (const char* type :
         {"application/json", "text/plain", "application/x-www-form-urlencoded"}) {
      const HttpResponse response =
          Ask(HttpCall("ScoreBoard", kFullBoard, fmt::format("Origin: {}\r\n", origin), type));
      EXPECT_EQ(response.status, 403) << origin;
      EXPECT_THAT(response.head, Not(HasSubstr("Access-Control")));
    }
  }
  EXPECT_EQ(last_status, api::StatusCode::kUnknown);
  EXPECT_EQ(Ask(HttpCall("ScoreBoard", kFullBoard, "Origin: http://localhost\r\n")).status, 200);
}

TEST_F(Served, AnInvitedSitePassesItsPreflightAndReadsErrorsToo) {
  const auto preflight = [&](const std::string& origin) {
    return Ask(
        "OPTIONS /pegbox.v1.SolverService/ScoreBoard HTTP/1.1\r\nHost: localhost\r\nOrigin: " +
        origin + "\r\nAccess-Control-Request-Headers: content-type,x-trace\r\n\r\n");
  };
  const auto allowed = HasSubstr("Access-Control-Allow-Origin: https://friend.example\r\n");
  const HttpResponse response = preflight("https://friend.example");
  EXPECT_EQ(response.status, 204);
  EXPECT_THAT(response.head, allowed);
  EXPECT_THAT(response.head, HasSubstr("Access-Control-Allow-Headers: content-type,x-trace\r\n"));
  EXPECT_EQ(preflight("https://other.example").status, 403);
  EXPECT_THAT(Ask(HttpCall("ScoreBoard", "{}", "Origin: https://friend.example\r\n")).head,
              allowed);
}

TEST_F(Served, ANameThatASitePointedHereIsRefused) {
  EXPECT_THAT(Answer("GET / HTTP/1.1\r\nHost: other.example\r\n\r\n"),
              ::testing::AllOf(HasSubstr("403 "), HasSubstr("--http-host")));
  EXPECT_EQ(Ask("GET / HTTP/1.1\r\nHost: pegbox.example\r\n\r\n").status, 200);
}

}  // namespace
}  // namespace pegbox::http
