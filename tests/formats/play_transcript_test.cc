#include <algorithm>
#include <random>

#include "tests/formats/reading.h"

namespace pegbox::formats {
namespace {

using boxes::Grid;
using boxes::Rules;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// The second player closes the left box with the sixth move. Under the classic rules that player
// also closes the right one, and otherwise the first player does.
constexpr std::string_view kMoves = "The moves were: 1-2 4-5 1-4 2-3 5-6 2-5 3-6\n";

std::string Transcript(std::string_view rules, std::string_view closing_lines) {
  const std::string title = fmt::format("Dots and Boxes 1x2, {} rules\n", rules);
  const std::string standing = "Score: first (A) 0, second (B) 0; first to move\n\n";
  return "You are the first player, A.\n\n" + title + standing +
         " 1     2     3\n\n 4     5     6\n\nYour move: 1-2\n\npegbox draws 4-5.\n\n" + title +
         standing + " 1-----2     3\n\n 4-----5     6\n\nYour move: " + std::string(closing_lines) +
         "\nMove  Player  Edge     Lost\n   1  first   1-2         0\n";
}

TEST(PlayTranscript, AMoveListReadsBackAsTheSameGame) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Grid grid(trial / 10 + 1, trial % 10 + 1);
    std::vector<boxes::Edge> edges;
    for (const boxes::Edge edge : grid.edges()) edges.push_back(edge);
    std::ranges::shuffle(edges, random);
    edges.resize(random() % (edges.size() + 1));
    GameRecord played({grid, random() % 2 == 0 ? Rules::kClassic : Rules::kAlternating});
    for (const boxes::Edge edge : edges) played.Play(edge);

    const GameRecord read = Read(MoveList(played));
    EXPECT_EQ(read.now().position(), played.now().position());
    EXPECT_THAT(read.moves(), ::testing::ElementsAreArray(edges));
    EXPECT_THAT(NoticesIn(read), IsEmpty());
  }
}

TEST(PlayTranscript, ThePicturesNameTheGameOfMovesThatHaveNoTitle) {
  for (const std::string& bytes : testing::UntidyForms(Transcript("classic", kMoves))) {
    EXPECT_EQ(Reading(bytes), "play 1x2 classic 1111111 - 0 2") << bytes;
  }
  EXPECT_EQ(Reading(Transcript("alternating", kMoves)), "play 1x2 alternating 1111111 - 1 1");
  EXPECT_THAT(WhyRefused(Transcript("classic", kMoves), {.rules = Rules::kAlternating}),
              HasSubstr("its rules are classic"));
}

TEST(PlayTranscript, MovesCanBeginFromThePictureAboveThem) {
  const std::string picture =
      "Dots and Boxes 1x2, classic rules\n"
      "Score: first (A) 1, second (B) 0; second to move\n\n"
      " 1-----2     3\n"
      " |  A  |\n"
      " 4-----5     6\n\n";
  GameRecord played = Read(picture);
  played.Play(played.grid().EdgeBetween(2, 3));
  const std::string moves = MoveList(played);
  EXPECT_EQ(moves, "# From the position above\nThe moves were: 2-3\n");
  const std::string transcript = Transcript("classic", "\n") + picture + moves;
  for (const std::string& bytes : testing::UntidyForms(transcript)) {
    EXPECT_EQ(Reading(bytes), "play 1x2 classic 1110110 first 1 0") << bytes;
  }
  EXPECT_EQ(Read(picture + moves).owners(), played.owners());
  EXPECT_THAT(WhyRefused(moves), HasSubstr("that picture is missing"));
  // A later game takes neither the picture nor the line of an earlier one.
  EXPECT_THAT(WhyRefused(picture + moves + moves, {.game = 2}),
              HasSubstr("that picture is missing"));
  EXPECT_EQ(Reading(picture + moves + Transcript("classic", kMoves), {.game = 2}),
            "play 1x2 classic 1111111 - 0 2");
}

TEST(PlayTranscript, GameChoosesAGame) {
  const std::string one = Transcript("classic", kMoves);
  EXPECT_THAT(WhyRefused(one, {.game = 2}), HasSubstr("no game 2"));
  const std::string two = one + Transcript("alternating", kMoves);
  EXPECT_THAT(WhyRefused(two), HasSubstr("it holds 2 games"));
  EXPECT_EQ(Reading(two, {.game = 2}), "play 1x2 alternating 1111111 - 1 1");
}

TEST(PlayTranscript, ClosingLinesWithNoTitleShowTheRulesByTheResult) {
  const std::string moves(kMoves);
  const std::string won = moves + "The game is over: the second player wins 2 to 0.\n";
  EXPECT_EQ(Reading(won), "play 1x2 classic 1111111 - 0 2");
  EXPECT_THAT(NoticesIn(Read(won)), IsEmpty());
  EXPECT_EQ(Reading(moves + "The game is over: it is a draw, 1 to 1.\n"),
            "play 1x2 alternating 1111111 - 1 1");

  EXPECT_EQ(Reading(moves), "play 1x2 classic 1111111 - 0 2");
  EXPECT_THAT(NoticesIn(Read(moves)), ElementsAre(HasSubstr("--rules alternating")));
  EXPECT_THAT(WhyRefused("The moves were: 1-7 30-36"), HasSubstr("--size 5x5"));
}

}  // namespace
}  // namespace pegbox::formats
