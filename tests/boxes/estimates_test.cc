// Estimates and the bot: no estimate passes for a proof, and looking ahead makes play better.
#include <gtest/gtest.h>
#include <map>

#include "server/games/boxes/analysis/analyze.h"
#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/analysis/tree/tree_search.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/review/assessor.h"
#include "server/games/boxes/review/review.h"
#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/symmetry.h"
#include "server/games/boxes/search/reduced_graph.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

constexpr size_t kTreeBytes = size_t{5} << 20;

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
  const bool names_one_winner =
      (estimate->lead > 0) == (chance > 0.5F) && (estimate->lead < 0) == (chance < 0.5F);
  return names_one_winner && estimate->lead >= static_cast<float>(lowest) &&
         estimate->lead <= static_cast<float>(highest) && chance >= ChanceOf(lowest) &&
         chance <= ChanceOf(highest) && (chance < 1 || lowest > 0) && (chance > 0 || highest < 0);
}

// For the first player if `sign` is 1, and for the second if it is -1.
bool IsAtMost(std::optional<EstimatedResult> one, std::optional<EstimatedResult> other, int sign) {
  const auto is_at_most = [&](float a, float b) { return sign > 0 ? a <= b : a >= b; };
  return !one || (is_at_most(one->lead, other.value().lead) &&
                  is_at_most(one->first_win_chance, other->first_win_chance));
}

class EstimatesTest : public ::testing::Test {
 protected:
  // Of a new server.
  Solver NewSolver(Worker& worker, MemoryAccount* account = nullptr) {
    transpositions_.emplace(size_t{1} << 20);
    recent_analyses_.emplace();
    return NextSolver(worker, account);
  }

  // Of a later call to the same server.
  Solver NextSolver(Worker& worker, MemoryAccount* account = nullptr) {
    return {{.transpositions = &*transpositions_,
             .recent_analyses = &*recent_analyses_,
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
    const auto [outlook, estimate, moves, line, nodes] =
        Analyze(game, GuessMove(game.position()), true, solver);
    EXPECT_TRUE(estimate && IsHonest(outlook, estimate, sign * table.Margin()));
    for (const MoveAnalysis& move : moves) {
      EXPECT_TRUE(IsHonest(move.outlook, move.estimate, sign * MarginOf(table, move.move)));
      // No move has a better number than the best, and none a better one than the position.
      EXPECT_TRUE(IsAtMost(move.estimate, moves[0].estimate, sign) &&
                  IsAtMost(move.estimate, estimate, sign));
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
  std::optional<RecentAnalyses> recent_analyses_;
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
  const std::vector<ReviewedMove> review = Review(start, moves, solver).moves;
  EXPECT_FALSE(review.front().outlook.proven());
  for (const ReviewedMove& move : review) {
    EXPECT_TRUE(move.estimate && IsHonest(move.outlook, move.estimate, move.outlook.lowest_lead));
  }
}

TEST_F(EstimatesTest, MirrorImageMovesGetTheSameNumbers) {
  for (const Rules rules : kBothRules) {
    const Game empty(Grid(5, 5), rules);
    auto worker = testing::OutOfTimeAfter(160);
    Solver solver = NewSolver(worker);
    std::map<Edge, EstimatedResult> estimates;
    for (const MoveAnalysis& move : Analyze(empty, Edge{0}, true, solver).moves) {
      estimates[move.move] = move.estimate.value();
    }
    for (const auto& [move, estimate] : estimates) {
      for (int symmetry = 1; symmetry < kMaxSymmetries; ++symmetry) {
        ASSERT_EQ(estimates.at(Image(empty.grid(), symmetry, move)), estimate) << Index(move);
      }
    }
  }
}

TEST_F(EstimatesTest, ALaterCallGoesOnWithTheTree) {
  const Position position = RandomPosition(Grid(6, 6), Rules::kClassic, 74, true, random_);
  Position image = {position.grid, position.rules};
  for (const Edge edge : position.drawn) image.drawn.Add(Image(position.grid, 5, edge));
  Solver solver = NewSolver(tireless_);
  TreeSearch first(position, 0, {}, solver);
  first.Grow(300);
  const EstimatedMove best = first.Ranking().front();
  std::move(first).Keep();

  EXPECT_EQ(TreeSearch(position, 0, {.with_proofs = false}, solver).visits(), 1);
  TreeSearch second(image, 0, {}, solver);
  EXPECT_GT(second.visits(), 300);
  EXPECT_EQ(second.EstimateMove(Image(position.grid, 5, best.move)).chance, best.estimate.chance);
  EXPECT_TRUE(second.Grow(100));
  for (const EstimatedMove& ranked : second.Ranking())
    EXPECT_FALSE(image.drawn.Contains(ranked.move));
}

TEST_F(EstimatesTest, AFullTreeIsPrunedAndGoesOn) {
  Solver solver = NewSolver(tireless_);
  TreeSearch tree({Grid(5, 5), Rules::kClassic}, 0, {.with_proofs = false}, solver);
  tree.EstimateAllMoves();
  // A visit adds about 500 bytes.
  EXPECT_TRUE(tree.Grow(kTreeBytes / 400));
  EXPECT_GT(tree.visits(), kTreeBytes / 400);
  EXPECT_EQ(tree.Ranking().size(), 60);
}

// The review begins on the empty grid, where the search keys its transpositions by symmetry. The
// proof began from a lopsided position, where it does not.
TEST_F(EstimatesTest, AReviewAndABotKnowWhatAnotherCallProved) {
  const Game start(Grid(5, 5), Rules::kClassic);
  Game game = start;
  std::vector<Edge> moves;
  while (moves.size() < 27)
    game.Play(moves.emplace_back(RandomMove(game.position(), true, random_)));
  const int margin = NewSolver(tireless_).Margin(game.position());
  const Outlook proven = Outlook::Of(game, {margin, margin});

  auto hurried = testing::OutOfTimeAfter(0);
  Solver solver = NextSolver(hurried);
  solver.Expect(start.position());
  EXPECT_EQ(Outlook::Of(game, solver.Known(game.position())), proven);
  EXPECT_EQ(Review(start, moves, solver).moves.back().outlook, proven);
  EXPECT_EQ(ChooseMove(game, SkillParameters::OfSkill(game.rules(), 40), 0, solver).outlook,
            proven);
}

// Checks a review against `leads`, the first player's true final lead in each of its games.
void CheckJudgements(const GameReview& review, const std::vector<int>& leads) {
  std::optional<size_t> last_change;
  for (size_t i = 0; i < review.moves.size(); ++i) {
    const ReviewedMove& move = review.moves[i];
    if (ChanceOf(leads[i]) != ChanceOf(leads[i + 1])) last_change = i;
    EXPECT_TRUE(IsHonest(move.outlook, move.estimate, leads[i + 1]));
    EXPECT_NE(move.verdict.has_value(), move.assessment.has_value());
    if (i == 0 || !move.assessment) continue;
    EXPECT_NE(move.assessment->suggested_move, move.move);
    // A move that is proven to keep the result has lost no chance.
    const std::optional<Winner> before = review.moves[i - 1].outlook.winner();
    if (before && before == move.outlook.winner()) {
      EXPECT_EQ(move.assessment->chance_lost, 0);
    }
  }
  const auto& deciding = review.deciding_move;
  if (deciding && deciding->proven) {
    EXPECT_EQ(deciding->index, last_change);
  }
  if (deciding && !review.moves[deciding->index].verdict) {
    EXPECT_TRUE(review.moves[deciding->index].assessment.value().suggested_move);
  }
  if (review.moves.front().verdict) {
    EXPECT_EQ(deciding.has_value(), last_change.has_value());
  }
}

TEST_F(EstimatesTest, AReviewJudgesEveryMoveAndNamesTheDecidingOne) {
  int proven = 0;
  int estimated = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const Game start = GameAt(RandomPosition(Grid(3, 4), kBothRules[trial % 2], 20, true, random_));
    const plain::BoxesTable table = PlainTable(start.position());
    std::vector<Edge> moves;
    std::vector<int> leads = {table.Margin()};
    uint64_t state = 0;
    for (Game game = start; !game.IsOver();) {
      game.Play(moves.emplace_back(RandomMove(game.position(), true, random_)));
      state |= uint64_t{1} << start.position().Undrawn().CountBelow(moves.back());
      leads.push_back(Outlook::Of(game, {table.Margin(state), table.Margin(state)}).lowest_lead);
    }
    // Time runs out ever later, until there is enough to prove every move.
    for (int checkpoints = 0, solved = 0; solved == 0; checkpoints += 1 + checkpoints / 2) {
      auto worker = testing::OutOfTimeAfter(checkpoints);
      Solver solver = NewSolver(worker);
      const GameReview review = Review(start, moves, solver);
      solved = review.moves.front().verdict ? 1 : 0;
      const auto is_judged = [](const ReviewedMove& move) {
        return move.verdict || move.assessment;
      };
      if (!std::ranges::all_of(review.moves, is_judged)) continue;  // No time even for a glance.
      estimated += review.moves.front().assessment ? 1 : 0;
      CheckJudgements(review, leads);
      proven += review.deciding_move && review.deciding_move->proven ? 1 : 0;
    }
  }
  EXPECT_GT(proven, 10);
  EXPECT_GT(estimated, 5);
}

TEST(DecidingMove, IsTheLastLikelyMistakeOfThePlayerWhoLost) {
  // The first player is proven to have won only after the last move.
  std::vector<Outlook> outlooks(7, {-9, 9});
  outlooks.back() = {1, 9};
  const auto deciding = [&](const std::vector<float>& chances_lost) {
    std::vector<ReviewedMove> moves;
    moves.reserve(chances_lost.size());
    for (const float lost : chances_lost) {
      moves.push_back(
          {.move = {},
           .player = static_cast<Player>(moves.size() % 2),
           .kind = {},
           .estimate = {{1, 1}},
           .assessment = {{lost, lost > 0.25F ? std::optional(Edge{1}) : std::nullopt}}});
    }
    const std::optional<DecidingMove> move = FindDecidingMove(outlooks, moves);
    EXPECT_FALSE(move && move->proven);
    return move ? static_cast<int>(move->index) : -1;
  };
  EXPECT_EQ(deciding({0, 0.6F, 0.6F, 0.5F, 0, 0}), 3);
  EXPECT_EQ(deciding({0, 0.9F, 0, 0.3F, 0, 0}), 1);
  EXPECT_EQ(deciding({0.9F, 0.1F, 0, 0.1F, 0, 0}), -1);
}

TEST_F(EstimatesTest, AWholeTurnIsItsMovesOneByOne) {
  int longest = 0;
  for (int trial = 0; trial < 40; ++trial) {
    Game game = GameAt(
        RandomPosition(Grid(4, 4), Rules::kClassic, 10 + trial % 8, trial % 2 == 0, random_));
    const SkillParameters skill = SkillParameters::OfSkill(game.rules(), 20 + 2 * trial);
    Solver solver = NewSolver(tireless_);
    const std::vector<Choice> turn = ChooseTurn(game, skill, trial, solver);
    for (const Choice& choice : turn) {
      ASSERT_EQ(game.to_move(), Player::kFirst);
      EXPECT_EQ(choice.move, ChooseMove(game, skill, trial, solver).move);
      EXPECT_FALSE(choice.cut_short);
      game.Play(choice.move);
    }
    EXPECT_TRUE(game.IsOver() || game.to_move() == Player::kSecond);
    longest = std::max(longest, static_cast<int>(turn.size()));
  }
  EXPECT_GT(longest, 4);
}

TEST_F(EstimatesTest, AMoveSaysWhenItWasCutShort) {
  const Game opening(Grid(5, 5), Rules::kClassic);
  for (const auto& [skill, checkpoints, is_cut] : {std::tuple{97, 3, true},
                                                   {97, 1 << 30, false},
                                                   {10, 0, false},
                                                   {100, 3, true},
                                                   {100, 1500, false}}) {
    auto worker = testing::OutOfTimeAfter(checkpoints);
    Solver solver = NewSolver(worker);
    EXPECT_EQ(
        ChooseMove(opening, SkillParameters::OfSkill(opening.rules(), skill), 0, solver).cut_short,
        is_cut)
        << skill << " " << checkpoints;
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
    TreeSearch tree(position, 0, {.with_proofs = false}, solver);
    kept[0] += MarginOf(table, tree.Ranking().front().move) > 0 ? 1 : 0;
    tree.Grow(300);
    kept[1] += MarginOf(table, tree.Ranking().front().move) > 0 ? 1 : 0;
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
