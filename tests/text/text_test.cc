#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "server/base/error.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"

namespace pegbox::text {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Clean, GivesEveryLineEndOneNewline) { EXPECT_EQ(Clean("a\r\nb\rc\n\r\rd"), "a\nb\nc\n\n\nd"); }

TEST(Clean, ReadsUtf16InBothByteOrders) {
  EXPECT_EQ(Clean(std::string("\xff\xfe#\0\x12\x22\r\0\n\0\xe9\0", 12)), "#-\né");
  EXPECT_EQ(Clean(std::string("\xfe\xff\0#\x22\x12\0\r\0\n\0\xe9", 12)), "#-\né");
}

TEST(Clean, ReplacesLookAlikesAndKeepsTheRest) {
  EXPECT_EQ(Clean("\ufeff1\u00a02\u20093\u3000\u22124\u200b\t５，＃ｚ\u2013"), "1 2 3 -4\t5,#z-");
  EXPECT_EQ(Clean("权重 caf\xe9 \xe2\x80"), "权重 caf\xe9 \xe2\x80");
}

TEST(Clean, RefusesWhatIsNotText) {
  EXPECT_THAT([] { Clean(std::string("1\0 \0", 4)); }, ThrowsMessage<Error>(HasSubstr("NUL")));
  EXPECT_THAT([] { Clean(std::string("\xff\xfe#\0#", 5)); },
              ThrowsMessage<Error>(HasSubstr("damaged in line 1")));
}

TEST(Decode, ChangesOnlyTheEncodingAndTheLineEnds) {
  EXPECT_EQ(Decode("\ufeff2024–25\u00a0５\r\r\ncaf\xe9\r"), "2024–25\u00a0５\ncaf\xe9\n");
  EXPECT_EQ(Decode("\xff\xfe\x13\x20\x3c\xd8\xb2\xdf"), "–🎲");
  EXPECT_THAT([] { Decode(std::string("\xff\xfe\n\0\x3c\xd8#\0", 8)); },
              ThrowsMessage<Error>(HasSubstr("damaged in line 2")));
}

TEST(ToValidUtf8, ReplacesOnlyWhatIsNotUtf8) { EXPECT_EQ(ToValidUtf8("é\xe9🎲"), "é\ufffd🎲"); }

TEST(IsUtf8, TellsUtf8FromOtherEncodings) {
  EXPECT_TRUE(IsUtf8("café 权重"));
  EXPECT_FALSE(IsUtf8("caf\xe9"));
}

TEST(ReadFile, ReadsUpToTheLimitAndGivesTheCauseOtherwise) {
  const std::string path = fmt::format("{}pegbox-text-{}", ::testing::TempDir(), getpid());
  std::ofstream(path) << "a\r\nb";
  EXPECT_EQ(ReadFile(path), "a\r\nb");
  std::filesystem::resize_file(path, kMaxFileBytes + 1);
  EXPECT_THAT([&] { ReadFile(path); }, ThrowsMessage<Error>(HasSubstr("256 MiB")));
  std::filesystem::remove(path);
  EXPECT_THAT([&] { ReadFile(path); }, ThrowsMessage<Error>(HasSubstr("No such file")));
  EXPECT_THAT([] { ReadFile("/"); }, ThrowsMessage<Error>(HasSubstr("directory")));
}

}  // namespace
}  // namespace pegbox::text
