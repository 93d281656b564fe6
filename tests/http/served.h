// A real HTTP server inside the test, so that the sanitizers watch it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <string>

#include "server/http/server.h"
#include "tests/support/eventually.h"
#include "tests/support/http_client.h"

namespace pegbox::http {

using ::testing::HasSubstr;
using testing::HttpCall;
using testing::HttpCallHead;
using testing::HttpClient;
using testing::HttpGet;
using testing::HttpResponse;
using ::testing::Not;

// The sample of the contest problem Sternhalma.
inline const std::string kFullBoard =
    R"({"board": "###/####/#####/####/###", "weights": [9,2,2,3,3,7,2,0,3,6,8,5,4,7,7,5,8,0,7]})";
inline const std::string kFullBoardsReply = R"({"score":105,"rules":"PEG_RULES_FREE_REMOVAL"})";
// No search finishes this.
inline const std::string kEmpty5x5 = R"({"rows": 5, "columns": 5, "rules": "BOXES_RULES_CLASSIC"})";

class Served : public ::testing::Test {
 protected:
  void TearDown() override {
    engine.Abort();
    testing::Eventually(
        [&] { return engine.queue(engine::WorkClass::kLong).stats().queue_bytes == 0; });
  }

  HttpResponse Ask(const std::string& request) const {
    return HttpClient(server.port()).Ask(request);
  }

  // The status and the body, such as `400 {"code":...`.
  std::string Answer(const std::string& request) const {
    const HttpResponse response = Ask(request);
    return std::to_string(response.status) + " " + response.body;
  }

  static constexpr StaticFile kPage[] = {{"index.html", "<!doctype html>"}, {"app.js", "0;"}};

  std::atomic<api::StatusCode> last_status = api::StatusCode::kUnknown;
  engine::Engine engine{{.threads = 2, .memory_bytes = 256 * kMiB, .warm = {"3x3-alternating"}}};
  api::Dispatcher dispatcher{
      engine, [this](const api::FinishedCall& call) { last_status = call.status.code; }};
  Server server{dispatcher,
                {.listen = {"127.0.0.1", 0},
                 .cors_origins = {"https://friend.example"},
                 .host_names = {"pegbox.example"},
                 .page = kPage}};
};

}  // namespace pegbox::http
