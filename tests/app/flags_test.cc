// Times as people write them, and both forms of the config file.
#include "server/app/flags.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "server/base/units.h"
#include "tests/engine/outcomes.h"
#include "tests/support/process.h"

namespace pegbox::app {
namespace {

using ::testing::ElementsAre;
using namespace std::chrono_literals;

TEST(DurationTest, ReadsEveryWayToWriteNinetySeconds) {
  for (const char* text : {"90s", "90", "90.", "90 S", " 90\ts ", "+90s", "9e1", "9e1s", "1.5m",
                           "1.5min", "1.5 Min", "1m30s", "90000ms", "90000 MS", ".025h"}) {
    EXPECT_EQ(ParseDuration(text), 90s) << text;
  }
  EXPECT_EQ(ParseDuration("0"), 0s);
  EXPECT_EQ(ParseDuration("0.1"), 100ms);
  EXPECT_EQ(ParseDuration("0.001"), 1ms);
  EXPECT_EQ(ParseDuration("8760h"), kForever);
}

TEST(DurationTest, RefusesWhatIsNoTime) {
  for (const char* text : {"", "s", "-1s", "-1", "1h30", "1 0s", "1,5s", "5d", "5mm", "soon", "inf",
                           "nan", "infs", "1e999", "8761h", "9999999h"}) {
    EXPECT_THAT([&] { ParseDuration(text); }, FailsWith(ErrorCode::kInvalidArgument, "60s"))
        << text;
  }
}

Flags FromConfig(const std::string& contents) {
  const testing::TempDirectory files;
  const std::string path = files.Write("pegbox.toml", contents);
  const std::array arguments = {"pegbox-server", "--config", path.c_str()};
  return ParseFlags(arguments.size(), arguments.data()).value();
}

TEST(ConfigTest, ReadsToml) {
  const Flags flags = FromConfig(R"(
    threads = 3
    memory = 1_000_000_000
    grace = 2.5
    "tls-cert" = "keys/#1, \u0041.pem"  # A comment
    tls-key = 'keys\server.key'
    weight-set = []
    warm = [  # One a line
      "1x2-classic",  # The first]

      '2x2-classic',
    ]
  )");
  EXPECT_EQ(flags.engine.threads, 3);
  EXPECT_EQ(flags.engine.memory_bytes, 1'000'000'000);
  EXPECT_EQ(flags.grace, 2500ms);
  EXPECT_EQ(flags.tls_cert, "keys/#1, A.pem");
  EXPECT_EQ(flags.tls_key, "keys\\server.key");
  EXPECT_THAT(flags.weight_sets, ElementsAre());
  EXPECT_THAT(flags.engine.warm, ElementsAre("1x2-classic", "2x2-classic"));
}

TEST(ConfigTest, EveryFormGivesTheSameFlags) {
  for (const char* contents : {
           "grace = \"7s\"\nmemory = \"2 GiB\"\nwarm = [\"a\", \"b\"]",
           "grace = 7\nmemory = 2147483648\nwarm = \"a,b\"",
           "grace = 7.0\nmemory = '2gi'\nwarm = ['a',\n'b']",
           ("\uFEFFgrace\u00A0=\u00A0\"7s\"\r\nmemory = \"\uFF12\u00A0GiB\"\r\nwarm = "
            "[\"a\",\u00A0\"b\"]\r\n"),
           "grace = \"\uFF17s\"\rmemory = \"2\u00A0GiB\"\rwarm = [\"a\", \"b\"]",
       }) {
    SCOPED_TRACE(contents);
    const Flags flags = FromConfig(contents);
    EXPECT_EQ(flags.grace, 7s);
    EXPECT_EQ(flags.engine.memory_bytes, 2 * kGiB);
    EXPECT_THAT(flags.engine.warm, ElementsAre("a", "b"));
  }
}

TEST(ConfigTest, PathsKeepTheirLookAlikeCharacters) {
  for (const char* contents : {
           "tls-key = \"2024\u201325.key\"\nweight-set = \"a=\uFF11.txt\"",
           "# It's a "
           "key\ntls\u2013key\u00A0=\u00A0'2024\u201325.key'\u00A0\nweight-set\u3000=\u3000[\"a="
           "\uFF11.txt\"]",
       }) {
    const Flags flags = FromConfig(contents);
    EXPECT_EQ(flags.tls_key, "2024\u201325.key") << contents;
    EXPECT_THAT(flags.weight_sets, ElementsAre("a=\uFF11.txt")) << contents;
  }
}

TEST(ConfigTest, RefusalsNameTheCause) {
  for (const auto& [contents, cause] : {
           std::pair("memroy = \"1GiB\"", "\"memroy\" is not a flag"),
           std::pair("[server]\nthreads = 2", "\"server\" is not a flag"),
           std::pair("threads = 2\ngrace = 7s", "line 2: it is not TOML"),
           std::pair("config = \"other.toml\"", "\"config\" is not a flag"),
           std::pair("threads = 2\ngrace = true", "line 2: a value must be"),
           std::pair("threads = [1, 2]", "line 1: a value must be"),
           std::pair("threads = 2\nwarm = [\n\"a\"\n\"b\"\n]", "line 4: it is not TOML"),
       }) {
    EXPECT_THAT([text = contents] { FromConfig(text); },
                FailsWith(ErrorCode::kInvalidArgument, cause));
  }
}

}  // namespace
}  // namespace pegbox::app
