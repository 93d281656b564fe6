// Chains, loops and the kinds of move.
#include "server/games/boxes/rules/parts.h"

#include <gmock/gmock.h>

#include <set>

#include "tests/boxes/plain_drawing.h"

namespace pegbox::boxes {
namespace {

using ::testing::ElementsAre;

Part PartWith(PartKind kind, const std::vector<int>& boxes) {
  Part part = {kind, {}};
  for (const int box : boxes) part.boxes.push_back(static_cast<Box>(box));
  return part;
}

MoveKind KindIn(const std::vector<std::string>& rows) {
  const Drawing drawing = Drawn(rows);
  return KindOf(drawing.position, drawing.move);
}

// Positions of every size and stage, from careful and from careless play.
std::vector<Position> ManyPositions() {
  std::mt19937 random(11);
  std::vector<Position> positions;
  for (int trial = 0; trial < 300; ++trial) {
    const int side = trial % 30 == 0 ? kMaxGridSide : 5;
    const Grid grid(random() % side + 1, random() % side + 1);
    const auto undrawn = static_cast<int>(random() % (grid.edge_count() * 2 / 3 + 1));
    positions.push_back(
        RandomPosition(grid, kBothRules[trial % 2], undrawn, trial % 3 > 0, random));
  }
  return positions;
}

bool AreJoined(const Position& position, Box one, Box other) {
  for (const Edge side : position.grid.SidesOf(one)) {
    const auto [a, b] = position.grid.BoxesOf(side);
    if (one != other && !position.drawn.Contains(side) && (a == other || b == other)) return true;
  }
  return false;
}

TEST(Parts, AreListedAlongTheirRuns) {
  const Drawing drawing = Drawn({"+-+-+-+-+",  //
                                 "|   |    ",  //
                                 "+ + + +-+",  //
                                 "|   |    ",  //
                                 "+-+-+ +-+"});
  EXPECT_THAT(PartsOf(drawing.position),
              ElementsAre(PartWith(PartKind::kLoop, {0, 1, 5, 4}),
                          PartWith(PartKind::kChain, {2, 3}), PartWith(PartKind::kChain, {7})));
}

TEST(Parts, ARunThatReturnsToItsJunctionIsAChain) {
  const Drawing drawing = Drawn({"+-+-+",  //
                                 "| X |",  //
                                 "+ + +",  //
                                 "|    ",  //
                                 "+-+-+"});
  EXPECT_THAT(PartsOf(drawing.position), ElementsAre(PartWith(PartKind::kChain, {1, 0, 2})));
  EXPECT_EQ(KindOf(drawing.position, drawing.move), MoveKind::kOpensChain);
}

TEST(Parts, AnOpenedLoopIsAChain) {
  const Drawing drawing = Drawn({"+-+-+",  //
                                 "| | |",  //
                                 "+ + +",  //
                                 "| X |",  //
                                 "+-+-+"});
  EXPECT_THAT(PartsOf(drawing.position), ElementsAre(PartWith(PartKind::kChain, {0, 2, 3, 1})));
  EXPECT_EQ(KindOf(drawing.position, drawing.move), MoveKind::kDoubleDeal);
}

TEST(Parts, AreTheLongestRunsOfEveryPosition) {
  for (const Position& position : ManyPositions()) {
    SCOPED_TRACE(Describe(position));
    std::multiset<Box> listed;
    const std::vector<Part> parts = PartsOf(position);
    for (const auto& [kind, boxes] : parts) {
      for (size_t i = 1; i < boxes.size(); ++i) {
        EXPECT_TRUE(AreJoined(position, boxes[i - 1], boxes[i]));
      }
      const bool closes = boxes.size() > 2 && AreJoined(position, boxes.front(), boxes.back());
      EXPECT_EQ(kind == PartKind::kLoop, closes);
      for (const Box earlier : listed) {
        for (const Box box : boxes) EXPECT_FALSE(AreJoined(position, box, earlier));
      }
      listed.insert(boxes.begin(), boxes.end());
    }
    for (int index = 0; index < position.grid.box_count(); ++index) {
      const int sides = position.SidesDrawn(static_cast<Box>(index));
      EXPECT_EQ(listed.count(static_cast<Box>(index)), sides == 2 || sides == 3 ? 1U : 0U);
    }
  }
}

TEST(MoveKinds, ADoubleDealHandsOverOnlyTheLastBoxes) {
  EXPECT_EQ(KindIn({"+-+-+", "|   X", "+-+-+"}), MoveKind::kDoubleDeal);
  EXPECT_EQ(KindIn({"+-+-+", "| X  ", "+-+-+"}), MoveKind::kCapture);
  // The chain ends at a junction.
  EXPECT_EQ(KindIn({"+-+-+-+", "|   X  ", "+-+-+ +"}), MoveKind::kDoubleDeal);
  // Three boxes of the chain are left.
  EXPECT_EQ(KindIn({"+-+-+-+", "|   X  ", "+-+-+-+"}), MoveKind::kIgnoresBox);
  EXPECT_EQ(KindIn({"+-+-+-+", "|     X", "+-+-+-+"}), MoveKind::kIgnoresBox);
  // Both ends are open, with four boxes between them and then with five.
  EXPECT_EQ(KindIn({"+-+-+-+-+", "|   X   |", "+-+-+-+-+"}), MoveKind::kDoubleDeal);
  EXPECT_EQ(KindIn({"+-+-+-+-+-+", "|   X     |", "+-+-+-+-+-+"}), MoveKind::kIgnoresBox);
  // A chain was opened in the middle, so another box is on offer as well.
  EXPECT_EQ(KindIn({"+-+-+-+", "  |   X", "+-+-+-+"}), MoveKind::kDoubleDeal);
}

TEST(MoveKinds, ASacrificeCountsTheBoxesThatGoInARow) {
  EXPECT_EQ(KindIn({"+-+-+", "X    ", "+-+-+"}), MoveKind::kShortSacrifice);
  EXPECT_EQ(KindIn({"+-+-+", "  X  ", "+-+-+"}), MoveKind::kShortSacrifice);
  EXPECT_EQ(KindIn({"+-+-+-+", "  X    ", "+-+-+-+"}), MoveKind::kOpensChain);
  // Taking the first box leaves the second with two sides, so the run stops there.
  EXPECT_EQ(KindIn({"+-+-+-+", "X      ", "+-+ +-+"}), MoveKind::kShortSacrifice);
  EXPECT_EQ(KindIn({"+-+-+-+", "       ", "+-+X+-+"}), MoveKind::kSafe);
}

TEST(MoveKinds, AgreeWithTryingEachEdge) {
  std::set<MoveKind> seen;
  for (const Position& position : ManyPositions()) {
    std::vector<MoveKind> expected;
    int safe = 0;
    for (const Edge move : position.Undrawn()) {
      expected.push_back(PlainKind(position, move));
      ASSERT_EQ(KindOf(position, move), expected.back()) << Describe(position) << Index(move);
      safe += position.BoxesWonBy(move) + position.BoxesOfferedBy(move) == 0 ? 1 : 0;
    }
    EXPECT_EQ(KindsOf(position), expected);
    EXPECT_EQ(SafeEdgeCount(position), safe);
    seen.insert(expected.begin(), expected.end());
  }
  EXPECT_EQ(seen.size(), 7U);
}

}  // namespace
}  // namespace pegbox::boxes
