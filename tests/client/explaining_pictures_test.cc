// The pictures of `analyze` and of `review --explain`.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "client/pictures/analysis_svg.h"
#include "client/pictures/boxes.h"
#include "client/pictures/review_svg.h"
#include "client/pictures/svg.h"
#include "server/games/boxes/formats/saved_game.h"

namespace pegbox::pictures {
namespace {

using formats::GameRecord;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

// A loop of four, a chain of two, a chain of one, and a box with one side drawn.
GameRecord LoopAndChains() {
  return formats::ReadGame("1-2 2-3 1-6 6-11 11-12 12-13 3-8 8-13 3-4 4-5 9-10 14-15",
                           formats::FormatNamed("pairs"),
                           {.grid = boxes::Grid(2, 4), .rules = boxes::Rules::kClassic});
}

// The spots of each element with this name, such as "polygon".
std::vector<std::vector<Spot>> Outlines(const std::string& svg, const std::string& element) {
  std::vector<std::vector<Spot>> outlines;
  const std::string start = fmt::format("<{} points=\"", element);
  for (size_t at = svg.find(start); at != std::string::npos; at = svg.find(start, at + 1)) {
    std::istringstream points(svg.substr(at + start.size()));
    outlines.emplace_back();
    Spot spot = {};
    for (char comma = 0; points >> spot.x >> comma >> spot.y;) outlines.back().push_back(spot);
  }
  return outlines;
}

TEST(AnalysisPicture, ShowsPartsAndKinds) {
  EXPECT_EQ(DrawPartsAndKinds(LoopAndChains()).Render(false),
            "Chains (C) and loops (L)      Kinds of move\n"
            " o-----o-----o-----o-----o     o-----o-----o-----o-----o\n"
            " | L4    L4  | C2    C2        |     L     |     s     s\n"
            " o     o     o     o-----o     o  L  o  L  o  s  o-----o\n"
            " | L4    L4  |       C1        |     L     |     s     s\n"
            " o-----o-----o     o-----o     o-----o-----o  .  o-----o\n"
            "\n"
            ". safe   s short sacrifice   L opens a loop\n");
  EXPECT_EQ(PartsSummary(LoopAndChains().now().position()),
            "Chain lengths: 2, 1. Loop lengths: 4. Safe edges: 1.");
}

TEST(AnalysisPicture, AsSvgHasRibbonsKindsAndLeads) {
  const GameRecord record = LoopAndChains();
  const boxes::Edge safe = record.grid().EdgeBetween(13, 14);
  const boxes::Edge in_loop = record.grid().EdgeBetween(6, 7);
  const std::string svg =
      AnalysisSvg(record, {"One <line>.\nAnother.", safe, {{safe, {-2, 4}}, {in_loop, {-6, -6}}}});
  // The loop's ribbon returns to its first box.
  EXPECT_THAT(Outlines(svg, "polyline"), ElementsAre(SizeIs(5), SizeIs(2)));
  EXPECT_THAT(svg, AllOf(HasSubstr(">-2..+4<"), HasSubstr(">L -6<"), HasSubstr(">L: opens a loop<"),
                         Not(HasSubstr("double-deal")), HasSubstr(">One &#60;line&#62;.<"),
                         HasSubstr(">Another.<")));
}

TEST(MistakePicture, ShowsTheMoveAndABetterOne) {
  const GameRecord record = LoopAndChains();
  const boxes::Grid& grid = record.grid();
  EXPECT_EQ(DrawMistake(record, grid.EdgeBetween(2, 7), grid.EdgeBetween(13, 14)).Render(false),
            " 1-----2-----3-----4-----5\n"
            " | L4  X L4  | C2    C2\n"
            " 6     7     8     9----10\n"
            " | L4    L4  |       C1\n"
            "11----12----13****14----15\n");
}

TEST(ReviewPicture, DrawsALineOnlyWhereTheLeadIsProven) {
  const GameRecord record = LoopAndChains().After(4);
  const GameReview review = {
      {{-8, 8}, {-8, 2}, {2, 2}, {-4, -4}, {-4, -4}},
      {{2, boxes::Player::kFirst, record.grid().EdgeBetween(4, 5), 3, true, "Why & <how>."}},
      {"The summary."}};
  const std::string svg = ReviewSvg(record, review);
  const auto bands = Outlines(svg, "polygon");
  const auto lines = Outlines(svg, "polyline");
  ASSERT_THAT(bands, ElementsAre(SizeIs(8)));
  ASSERT_THAT(lines, ElementsAre(SizeIs(3)));
  const std::vector<Spot>& band = bands[0];
  const std::vector<Spot>& line = lines[0];
  // The band's first corner is at +8 and its last at -8, which gives the scale.
  const auto y_of = [&](int lead) { return band[0].y + (band[7].y - band[0].y) * (8 - lead) / 16; };
  EXPECT_LT(band[0].y, band[7].y);
  EXPECT_NEAR(band[3].y, y_of(2), 0.01);
  EXPECT_NEAR(line[0].y, y_of(2), 0.01);
  EXPECT_NEAR(line[2].y, y_of(-4), 0.01);
  EXPECT_LT(band[3].x, line[0].x);
  EXPECT_THAT(svg, AllOf(HasSubstr(">Move 3: A drew 1-6 instead of 4-5<"),
                         HasSubstr(">It cost 3 boxes, and changed the result.<"),
                         HasSubstr(">Why &#38; &#60;how&#62;.<"), HasSubstr(">The summary.<")));
}

TEST(Estimate, NeverReadsAsAProof) {
  EXPECT_FALSE(EstimateWithin({3, 3}, 3, 1));
  EXPECT_FALSE(EstimateWithin({-3, 3}, std::nan(""), 0.5));
  const auto brief = [](LeadBounds bounds, double lead, double chance) {
    const std::optional<Estimate> estimate = EstimateWithin(bounds, lead, chance);
    return estimate ? Brief(*estimate) : "none";
  };
  EXPECT_EQ(brief({-3, 5}, 2, 0.634), "~+2.0, 63%");
  EXPECT_EQ(brief({-3, 5}, -0.01, 0.5), "~0.0, 50%");
  // Only the bounds can make a win certain.
  EXPECT_EQ(brief({-3, 5}, 4.9, 1), "~+4.9, >99%");
  EXPECT_EQ(brief({-3, 5}, -2.9, 0), "~-2.9, <1%");
  EXPECT_EQ(brief({1, 5}, 4.9, 1), "~+4.9, 100%");
  EXPECT_EQ(Sentence(Estimate{-1.44, 0.37}.Negated()),
            "Estimate for the first player: a final lead of about +1.4, and 63% to win.");
}

TEST(Estimate, IsDrawnApartFromWhatIsProven) {
  const GameRecord record = LoopAndChains().After(3);
  GameReview review = {{{-8, 8}, {-8, 8}, {-8, 8}, {4, 4}}, {}, {}};
  EXPECT_THAT(ReviewSvg(record, review), Not(HasSubstr("estimate")));
  review.estimates = {{1, {-8, 0.2}}, {2, {0, 0.5}}};
  const std::string svg = ReviewSvg(record, review);
  const auto bands = Outlines(svg, "polygon");
  const auto lines = Outlines(svg, "polyline");
  ASSERT_THAT(bands, SizeIs(1));
  ASSERT_THAT(lines, ElementsAre(SizeIs(2)));
  EXPECT_NEAR(lines[0][0].y, bands[0].back().y, 0.01);
  EXPECT_NEAR(lines[0][1].y, (bands[0].front().y + bands[0].back().y) / 2, 0.01);
  EXPECT_THAT(svg, AllOf(::testing::ContainsRegex("<polyline [^>]*dasharray"), HasSubstr(">20%<"),
                         HasSubstr(">an estimate of that lead")));

  const boxes::Edge edge = record.grid().EdgeBetween(13, 14);
  EXPECT_THAT(AnalysisSvg(record, {"", edge, {{edge, {-2, 4}}}, {{edge, {1.4, 0.63}}}}),
              AllOf(HasSubstr(">-2..+4<"), HasSubstr(">≈+1.4<"), HasSubstr(">63%<"),
                    HasSubstr("estimates of that lead")));
}

TEST(Wrap, BreaksAtSpacesAndLineEnds) {
  EXPECT_THAT(Wrap("ab cd efghijk l\nm n", 5), ElementsAre("ab cd", "efghijk", "l", "m n"));
  EXPECT_THAT(Wrap("abcdefg", 5), ElementsAre("abcdefg"));
  EXPECT_THAT(Wrap("", 5), ElementsAre());
}

}  // namespace
}  // namespace pegbox::pictures
