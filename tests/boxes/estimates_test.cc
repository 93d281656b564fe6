// Estimates and the bot: no estimate passes for a proof, and looking ahead makes play better.
#include <gtest/gtest.h>

#include "server/games/boxes/analysis/analyze.h"
#include "server/games/boxes/analysis/tree_search.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/review/review.h"
#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

constexpr size_t kTreeBytes = size_t{4} << 20;

// The closed boxes count for nobody.
Game GameAt(const Position& position, Player to_move = Player::kFirst) {
  return {position.grid,
          position.rules,
          {.drawn = position.drawn, .to_move = to_move, .ignore_closed_boxes = true}};
}

int MarginOf(const plain::BoxesTable& table, Edge move) {
  const auto& edges = table.undrawn();
  return table.MarginOfMove(
      0, static_cast<int>(std::ranges::find(edges, Index(move)) - edges.begin()));
}

float ChanceOf(int lead) { return lead == 0 ? 0.5F : static_cast<float>(lead > 0); }

// The bounds hold the true lead, and the estimate agrees with them and is certain only if they are.
bool IsHonest(Outlook outlook, std::optional<EstimatedResult> estimate, int lead) {
  const auto [lowest, highest] = outlook;
  if (lead < lowest || lead > highest) return false;
  if (!estimate) return !outlook.proven();
  const float chance = estimate->first_win_chance;
  return estimate->lead >= static_cast<float>(lowest) &&
         estimate->lead <= static_cast<float>(highest) && chance >= ChanceOf(lowest) &&
         chance <= ChanceOf(highest) && (chance < 1 || lowest > 0) && (chance > 0 || highest < 0);
}

class EstimatesTest : public ::testing::Test {
 protected:
  // Of a new server.
  Solver NewSolver(Worker& worker, MemoryAccount* account = nullptr) {
    return {{.transpositions = &transpositions_.emplace(size_t{1} << 20),
             .network = &tiny_,
             .tree_account = account,
             .tree_bytes = kTreeBytes},
            worker};
  }

  // Returns whether it was proven.
  bool CheckAnalysis(const Game& game, const plain::BoxesTable& table, int checkpoints) {
    const int sign = game.to_move() == Player::kFirst ? 1 : -1;
    auto worker = testing::OutOfTimeAfter(checkpoints);
    Solver solver = NewSolver(worker);
    const auto [outlook, estimate, moves] = Analyze(game, GuessMove(game.position()), true, solver);
    EXPECT_TRUE(estimate && IsHonest(outlook, estimate, sign * table.Margin()));
    for (const MoveAnalysis& move : moves) {
      EXPECT_TRUE(IsHonest(move.outlook, move.estimate, sign * MarginOf(table, move.move)));
    }
    CheckMove(outlook, sign, MarginOf(table, moves.at(0).move));
    return outlook.proven();
  }

  // A move keeps any win or draw that is proven, and the whole margin if that is.
  static void CheckMove(Outlook outlook, int sign, int margin_of_move) {
    const int secured = sign > 0 ? outlook.lowest_lead : -outlook.highest_lead;
    EXPECT_TRUE(margin_of_move >= secured || (secured < 0 && !outlook.proven()));
  }

  const Network tiny_{kTinyNetwork};
  std::optional<Transpositions> transpositions_;
  std::mt19937 random_{5};
  Worker tireless_;
};

TEST_F(EstimatesTest, AreHonestWheneverTheTimeEnds) {
  int unproven = 0;
  for (int trial = 0; trial < 16; ++trial) {
    const Position position =
        RandomPosition(Grid(3, 3 + trial / 8), kBothRules[trial % 2], 18, trial % 3 != 0, random_);
    SCOPED_TRACE(Describe(position));
    const int sign = trial / 2 % 2 == 0 ? 1 : -1;
    const Game game = GameAt(position, sign > 0 ? Player::kFirst : Player::kSecond);
    const plain::BoxesTable table = PlainTable(position);
    for (const int checkpoints : {0, 3, 12, 30, 70}) {
      unproven += CheckAnalysis(game, table, checkpoints) ? 0 : 1;
      auto worker = testing::OutOfTimeAfter(checkpoints);
      Solver solver = NewSolver(worker);
      const Choice choice =
          ChooseMove(game, SkillParameters::OfSkill(position.rules, kMaxSkill), trial, solver);
      EXPECT_TRUE(choice.estimate &&
                  IsHonest(choice.outlook, choice.estimate, sign * table.Margin()));
      CheckMove(choice.outlook, sign, MarginOf(table, choice.move));
    }
    EXPECT_TRUE(CheckAnalysis(game, table, 1 << 30));
  }
  EXPECT_GT(unproven, 20);
}

TEST_F(EstimatesTest, AReviewHasOneForEveryMove) {
  const Game start(Grid(6, 6), Rules::kClassic);
  std::vector<Edge> moves;
  for (Game game = start; !game.IsOver(); game.Play(moves.back())) {
    moves.push_back(RandomMove(game.position(), true, random_));
  }
  auto worker = testing::OutOfTimeAfter(150);
  Solver solver = NewSolver(worker);
  const std::vector<ReviewedMove> review = Review(start, moves, solver);
  EXPECT_FALSE(review.front().outlook.proven());
  for (const ReviewedMove& move : review) {
    EXPECT_TRUE(move.estimate && IsHonest(move.outlook, move.estimate, move.outlook.lowest_lead));
  }
}

TEST_F(EstimatesTest, OneOfTheTwoAnswersToAnOfferIsOptimal) {
  int hands_back = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Position position =
        RandomPosition(Grid(3, 4), Rules::kClassic, 6 + trial % 8, trial % 2 == 0, random_);
    if (!HasBoxOnOffer(position)) continue;
    const plain::BoxesTable table = PlainTable(position);
    const bool takes = MarginOf(table, AnswerToOffer(position, false)) == table.Margin();
    hands_back += takes ? 0 : 1;
    ASSERT_TRUE(takes || MarginOf(table, AnswerToOffer(position, true)) == table.Margin())
        << Describe(position);
  }
  EXPECT_GT(hands_back, 3);
}

TEST_F(EstimatesTest, ATreeWithNoProofsFindsTheWinsThatTheNetworkMisses) {
  std::array<int, 2> kept = {};
  int won = 0;
  for (int trial = 0; won < 40; ++trial) {
    const Position position =
        RandomPosition(Grid(3, 3), Rules::kClassic, 11 + trial % 4, true, random_);
    const plain::BoxesTable table = PlainTable(position);
    if (table.Margin() <= 0) continue;
    ++won;
    Solver solver = NewSolver(tireless_);
    TreeSearch tree(position, 0, 0, solver, TreeSearch::Proofs::kNone);
    kept[0] += MarginOf(table, tree.move()) > 0 ? 1 : 0;
    tree.Grow(300);
    kept[1] += MarginOf(table, tree.move()) > 0 ? 1 : 0;
  }
  EXPECT_GT(kept[1], kept[0]);
  EXPECT_GE(kept[1], 37);
}

// Gives so much and no more, and recalls it at one checkpoint.
class Lender : public MemoryAccount, public Worker {
 public:
  Lender(size_t most, bool recalls) : most_(most), recalls_(recalls) {}

  bool TryResize(size_t bytes) override {
    if (bytes > most_) return false;
    held = bytes;
    peak = std::max(peak, held);
    return true;
  }
  void Checkpoint() override {
    if (recalls_ && held > 0) throw MemoryRecalled{};
  }

  size_t held = 0;
  size_t peak = 0;

 private:
  size_t most_;
  bool recalls_;
};

TEST_F(EstimatesTest, ATreeStopsAtItsMemoryAndGivesItBack) {
  const Game opening(Grid(6, 6), Rules::kClassic);
  for (const bool recalls : {false, true}) {
    Lender lender(3 * TreeSearch::kBytesAtATime, recalls);
    Solver solver = NewSolver(lender, &lender);
    const Analysis analysis = Analyze(opening, Edge{0}, true, solver);
    EXPECT_TRUE(analysis.estimate);
    EXPECT_EQ(lender.peak, (recalls ? 1 : 3) * TreeSearch::kBytesAtATime);
    EXPECT_EQ(lender.held, 0U);
  }
}

TEST_F(EstimatesTest, EveryLevelPlaysAWholeGameWithNoTime) {
  auto worker = testing::OutOfTimeAfter(0);
  for (const Rules rules : kBothRules) {
    std::vector<SkillParameters> levels;
    for (const int strength : {3, 4, 5})
      levels.push_back(SkillParameters::OfStrength(rules, strength));
    for (const int skill : {1, 55, 99}) levels.push_back(SkillParameters::OfSkill(rules, skill));
    for (const SkillParameters& level : levels) {
      Solver solver = NewSolver(worker);
      for (Game game(Grid(4, 7), rules); !game.IsOver();) {
        const Choice choice = ChooseMove(game, level, 1, solver);
        ASSERT_TRUE(choice.estimate && game.position().Undrawn().Contains(choice.move));
        game.Play(choice.move);
      }
    }
  }
}

TEST_F(EstimatesTest, ASeedSettlesASkillsMove) {
  const Game game = GameAt(RandomPosition(Grid(5, 5), Rules::kClassic, 52, true, random_));
  for (const int skill : {20, 85}) {
    Solver solver = NewSolver(tireless_);
    EdgeSet chosen;
    for (uint64_t seed = 0; seed < 8; ++seed) {
      const Edge move =
          ChooseMove(game, SkillParameters::OfSkill(Rules::kClassic, skill), seed, solver).move;
      EXPECT_EQ(
          ChooseMove(game, SkillParameters::OfSkill(Rules::kClassic, skill), seed, solver).move,
          move);
      chosen.Add(move);
    }
    EXPECT_GT(chosen.size(), 1) << skill;
  }
}

#ifndef PEGBOX_SANITIZED
TEST(ShippedNetworks, BeatTheGreedyPlayerAndLowerSkills) {
  for (const Rules rules : kBothRules) {
    const Network network(ShippedNetwork(rules));
    Worker worker;
    Solver solver({.scratch_bytes = 1 << 20, .network = &network, .tree_bytes = kTreeBytes},
                  worker);
    const auto bot = [&](const SkillParameters& level) -> Bot {
      return [&, level](const Game& game, int seed) {
        return ChooseMove(game, level, seed, solver).move;
      };
    };
    std::mt19937 random(1);
    const Bot greedy = [&](const Game& game, int) {
      return RandomMove(game.position(), true, random);
    };
    const Game start(Grid(5, 5), rules);
    EXPECT_GE(ShareOfPoints(start, 60, bot(SkillParameters::OfStrength(rules, 3)), greedy), 0.7)
        << Name(rules);
    EXPECT_GE(ShareOfPoints(start, 30, bot(SkillParameters::OfStrength(rules, 4)), greedy), 0.8)
        << Name(rules);
    for (const int skill : {40, 70}) {
      EXPECT_GE(ShareOfPoints(start, 80, bot(SkillParameters::OfSkill(rules, skill)),
                              bot(SkillParameters::OfSkill(rules, skill - 30))),
                0.75)
          << Name(rules) << " " << skill;
    }
  }
}
#endif

}  // namespace
}  // namespace pegbox::boxes
