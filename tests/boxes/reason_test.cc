// Every claim of a reason is checked against the plain reference.
#include "server/games/boxes/review/reason.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <functional>
#include <regex>
#include <set>

#include "server/games/boxes/review/reason_text.h"
#include "server/games/boxes/review/review.h"
#include "tests/boxes/known_positions.h"
#include "tests/boxes/plain_drawing.h"
#include "tests/support/workers.h"

namespace pegbox::boxes {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;

// The true margin of a position.
using Oracle = std::function<int(const Position&)>;

// Covers all that can follow from `root`.
Oracle PlainOracle(const Position& root) {
  return [table = PlainTable(root)](const Position& position) {
    uint64_t state = 0;
    for (size_t bit = 0; bit < table.undrawn().size(); ++bit) {
      if (position.drawn.Contains(static_cast<Edge>(table.undrawn()[bit]))) state |= 1ULL << bit;
    }
    return table.Margin(state);
  };
}

bool IsLong(MoveKind kind) { return kind == MoveKind::kOpensChain || kind == MoveKind::kOpensLoop; }

// Checks one reason, claim by claim.
class Checker {
 public:
  Checker(const Reason& reason, const Oracle& oracle)
      : reason_(reason),
        oracle_(oracle),
        position_(reason.mistake.position),
        move_(reason.mistake.move),
        best_(reason.mistake.best_move),
        classic_(position_.rules == Rules::kClassic),
        kind_(PlainKind(position_, move_)),
        best_kind_(PlainKind(position_, best_)),
        sentence_(Sentence(reason)) {}

  void CheckAll() const {
    SCOPED_TRACE(fmt::format("{}, edge {}: {}", Describe(position_), Index(move_), sentence_));
    ASSERT_EQ(MarginOf(position_, best_), oracle_(position_));
    if (!reason_.line.moves.empty()) {
      CheckLine(reason_.line, move_);
      CheckLine(reason_.best_line, best_);
    }
    PlainCapture(position_) ? CheckCauseWithBoxOnOffer() : CheckCauseWithNothingOnOffer();
    CheckEffect();
    CheckSentence();
  }

 private:
  int MarginOf(const Position& position, Edge move) const {
    return MarginOfMove(position.rules, position.BoxesWonBy(move), oracle_(position.After(move)));
  }

  bool IsOpening(MoveKind kind) const {
    return IsLong(kind) || (!classic_ && kind == MoveKind::kShortSacrifice);
  }

  // Whoever "has to open" has no best move that is safe or that gives up only a short chain.
  void CheckOpeningIsForced(const Position& position) const {
    for (const Edge move : position.Undrawn()) {
      if (MarginOf(position, move) < oracle_(position)) continue;
      EXPECT_TRUE(IsOpening(PlainKind(position, move))) << Describe(position) << Index(move);
    }
  }

  void CheckLine(const Line& line, Edge first) const {
    ASSERT_EQ(std::ssize(line.moves), position_.UndrawnCount());
    ASSERT_EQ(line.moves[0], first);
    plain::BoxesGame game(position_.grid.rows(), position_.grid.columns(), classic_);
    game.drawn = DrawnText(position_);
    Position now = position_;
    Side opener = Side::kNobody;
    std::array<int, 2> early = {};
    int long_chains = 0;
    for (const Edge move : line.moves) {
      if (move != first) {
        ASSERT_EQ(MarginOf(now, move), oracle_(now));
      }
      const MoveKind kind = PlainKind(now, move);
      long_chains += kind == MoveKind::kOpensChain ? 1 : 0;
      if (opener == Side::kNobody && IsOpening(kind)) {
        opener = game.mover == 0 ? Side::kMover : Side::kOpponent;
        if (move != first) CheckOpeningIsForced(now);
      }
      game.Play(Index(move));
      now.drawn.Add(move);
      if (opener == Side::kNobody) early = game.scores;
    }
    EXPECT_EQ(line.opener, opener);
    EXPECT_EQ(line.long_chains, long_chains);
    EXPECT_EQ(line.early_boxes, early[0]);
    EXPECT_EQ(line.opponents_early_boxes, early[1]);
    EXPECT_EQ(line.endgame_lead, game.scores[0] - early[0] - (game.scores[1] - early[1]));
  }

  // The boxes that a line leaves on offer when its first run of captures ends.
  int DeclinedIn(const Line& line) const {
    Position now = position_;
    for (const Edge move : line.moves) {
      if (now.BoxesWonBy(move) == 0) return PlainBoxesOnOffer(now);
      now.drawn.Add(move);
    }
    return 0;
  }

  void CheckLastBoxes(Edge double_deal) const {
    EXPECT_EQ(PlainKind(position_, double_deal), MoveKind::kDoubleDeal);
    const int boxes = PlainBoxesOnOffer(position_);
    EXPECT_THAT(boxes, AnyOf(2, 4));
    EXPECT_THAT(sentence_, HasSubstr(boxes == 2 ? "last two boxes" : "last four boxes"));
  }

  // What the sentence says of moving first once all that is on offer has gone.
  void CheckRest() const {
    const Position rest = PlainAfterCaptures(position_);
    const int margin = oracle_(rest);
    const std::string words =
        reason_.cause == Cause::kTookLastBoxes ? fmt::format("losing it by {}:", Word(-margin))
        : rest.UndrawnCount() == 0             ? "nothing left"
        : margin == 0                          ? "shares the rest"
        : margin > 0 ? fmt::format("wins the rest too, by {}.", Word(margin))
                     : fmt::format("loses the rest by only {}.", Word(-margin));
    EXPECT_THAT(sentence_, HasSubstr(words));
  }

  static std::string Word(int number) {
    const std::array words = {"none",  "one",   "two",  "three", "four",   "five",  "six",
                              "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return number >= 0 && number <= 12 ? words[number] : std::to_string(number);
  }

  void CheckCauseWithBoxOnOffer() const {
    const int won = PlainBoxesWon(position_, move_);
    const int best_won = PlainBoxesWon(position_, best_);
    switch (reason_.cause) {
      case Cause::kUnnamed:
        break;
      case Cause::kLeftBoxes:
        EXPECT_TRUE(won == 0 && best_won > 0);
        break;
      case Cause::kTookLastBoxes:
        EXPECT_TRUE(classic_ && won > 0);
        CheckLastBoxes(best_);
        if (reason_.effect != Effect::kLosesControl) CheckRest();
        break;
      case Cause::kMissedDoubleDeal:
        EXPECT_TRUE(classic_ && kind_ == MoveKind::kIgnoresBox);
        CheckLastBoxes(best_);
        break;
      case Cause::kNeedlessDoubleDeal:
        EXPECT_TRUE(classic_ && best_won > 0);
        CheckLastBoxes(move_);
        CheckRest();
        break;
      case Cause::kEarlyDoubleDeal:
        EXPECT_TRUE(classic_ && kind_ == MoveKind::kDoubleDeal && best_won > 0);
        EXPECT_GT(PlainBoxesOnOffer(position_), 2 * position_.BoxesOfferedBy(move_));
        break;
      case Cause::kSpoiledDoubleDeal:
        EXPECT_TRUE(classic_ && won > 0 && best_won > 0);
        EXPECT_EQ(reason_.line.declined, DeclinedIn(reason_.line));
        EXPECT_EQ(reason_.best_line.declined, DeclinedIn(reason_.best_line));
        EXPECT_THAT(std::pair(reason_.line.declined, reason_.best_line.declined),
                    AnyOf(std::pair(0, 2), std::pair(0, 4), std::pair(4, 2)));
        break;
      case Cause::kSmallerCapture:
        EXPECT_TRUE(!classic_ && won == 1 && best_won == 2);
        break;
      case Cause::kOfferedNextBox:
        EXPECT_TRUE(!classic_ && position_.BoxesOfferedBy(move_) > 0 &&
                    position_.BoxesOfferedBy(best_) == 0);
        break;
      case Cause::kHastyCapture:
        EXPECT_TRUE(!classic_ && won > 0 && best_won == 0);
        break;
      default:
        ADD_FAILURE() << "this cause needs a position with nothing on offer";
    }
  }

  void CheckDecliningIsBest() const {
    const Position after = position_.After(move_);
    EXPECT_EQ(PlainBoxesOnOffer(after), 2);
    EXPECT_LT(MarginOf(after, *PlainCapture(after)), oracle_(after));
    EXPECT_EQ(PlainKind(after, reason_.line.moves.at(1)), MoveKind::kDoubleDeal);
  }

  void CheckCauseWithNothingOnOffer() const {
    const bool safe = kind_ == MoveKind::kSafe;
    const bool best_safe = best_kind_ == MoveKind::kSafe;
    // Opening a part anywhere lets all of it be taken, and so its other edges with it.
    const bool same_part =
        PlainAfterCaptures(position_.After(move_)) == PlainAfterCaptures(position_.After(best_));
    switch (reason_.cause) {
      case Cause::kWrongSafeMove:
        EXPECT_TRUE(safe && best_safe);
        break;
      case Cause::kMissedSacrifice:
        EXPECT_TRUE(safe && !best_safe);
        break;
      case Cause::kNeedlessSacrifice:
        EXPECT_TRUE(kind_ == MoveKind::kShortSacrifice && best_safe);
        break;
      case Cause::kOpenedTooEarly:
        EXPECT_TRUE(IsLong(kind_) && best_safe);
        break;
      case Cause::kWrongChain:
        EXPECT_TRUE(!safe && !best_safe && !same_part);
        break;
      case Cause::kWrongEdge:
        EXPECT_TRUE(!safe && !best_safe && same_part);
        break;
      case Cause::kHalfHeartedHandout:
        EXPECT_TRUE(classic_);
        CheckDecliningIsBest();
        break;
      default:
        ADD_FAILURE() << "this cause needs a box on offer";
    }
  }

  // CheckLine() has checked what the lines hold.
  void CheckEffect() const {
    if (reason_.effect == Effect::kUnknown) return;
    const Line& line = reason_.line;
    const Line& best = reason_.best_line;
    ASSERT_FALSE(line.moves.empty());
    EXPECT_EQ(classic_, reason_.effect != Effect::kMustOfferFirst);
    const auto openers = std::pair(line.opener, best.opener);
    const int in_endgame = best.endgame_lead - line.endgame_lead;
    const int before = oracle_(position_) - MarginOf(position_, move_) - in_endgame;
    switch (reason_.effect) {
      case Effect::kLosesControl:
      case Effect::kMustOfferFirst:
        EXPECT_EQ(openers, std::pair(Side::kMover, Side::kOpponent));
        break;
      case Effect::kMissesControl:
        EXPECT_EQ(openers, std::pair(Side::kNobody, Side::kOpponent));
        break;
      case Effect::kConcedesControl:
        EXPECT_EQ(openers, std::pair(Side::kMover, Side::kNobody));
        break;
      case Effect::kOverpaysForControl:
        EXPECT_TRUE(line.opener == Side::kOpponent && best.opener != Side::kOpponent);
        break;
      case Effect::kSmallerEndgame:
        EXPECT_EQ(openers, std::pair(Side::kOpponent, Side::kOpponent));
        EXPECT_TRUE(in_endgame >= before && line.endgame_lead >= 0);
        break;
      case Effect::kCostlierEndgame:
        EXPECT_EQ(openers, std::pair(Side::kMover, Side::kMover));
        EXPECT_TRUE(in_endgame >= before && best.endgame_lead <= 0);
        break;
      default:
        EXPECT_GT(before, in_endgame);
    }
  }

  void CheckSentence() const {
    const auto [from, to] = position_.grid.DotsOf(best_);
    EXPECT_THAT(sentence_,
                AllOf(MatchesRegex("[A-Z][^.]*\\."), HasSubstr(fmt::format(" {}-{}", from, to))));
    if (!classic_ || reason_.line.moves.empty()) {
      EXPECT_THAT(sentence_, Not(HasSubstr("control")));
    }
    CheckThatItAddsUp();
  }

  // A sentence that compares counts of boxes must differ by the boxes that were lost.
  void CheckThatItAddsUp() const {
    const auto number = [](const std::string& word) {
      for (int any = 0; any <= kMaxBoxes; ++any) {
        if (word == Word(any)) return any;
      }
      EXPECT_EQ(word, "no");
      return 0;
    };
    static const std::regex kByStage(
        R"(gets (\w+) box\w* before the endgame and (\w+) in it, instead of (\w+) and (\w+))");
    static const std::regex kInAll(
        R"(leaves the player (\w+) of the \w+ open boxes instead of (\w+))");
    const int own = (position_.OpenBoxes() + MarginOf(position_, move_)) / 2;
    const std::pair boxes = {own, (position_.OpenBoxes() + oracle_(position_)) / 2};
    std::smatch words;
    if (std::regex_search(sentence_, words, kByStage)) {
      EXPECT_EQ(std::pair(number(words[1]) + number(words[2]), number(words[3]) + number(words[4])),
                boxes);
    } else if (std::regex_search(sentence_, words, kInAll)) {
      EXPECT_EQ(std::pair(number(words[1]), number(words[2])), boxes);
    } else {
      EXPECT_THAT(sentence_, Not(HasSubstr("worth more")));
    }
  }

  const Reason& reason_;
  const Oracle& oracle_;
  const Position& position_;
  Edge move_;
  Edge best_;
  bool classic_;
  MoveKind kind_;
  MoveKind best_kind_;
  std::string sentence_;
};

class Reasons : public ::testing::Test {
 protected:
  Mistake MistakeOf(const Position& position, Edge move, Edge best_move) {
    return {position, move, solver_.MarginOf(position, move), best_move, solver_.Margin(position)};
  }

  std::vector<Mistake> MistakesIn(const Position& position) {
    const Edge best_move = solver_.MoveReaching(position, solver_.Margin(position));
    std::vector<Mistake> mistakes;
    for (const Edge move : position.Undrawn()) {
      const Mistake mistake = MistakeOf(position, move, best_move);
      if (mistake.boxes_lost() > 0) mistakes.push_back(mistake);
    }
    return mistakes;
  }

  // Of the move marked X, where the one marked * is best.
  std::string SentenceFor(const std::vector<std::string>& rows, Rules rules = Rules::kClassic) {
    const auto [position, move, best_move] = Drawn(rows, rules);
    const Reason reason = FullReason(MistakeOf(position, move, best_move), solver_);
    Checker(reason, PlainOracle(position)).CheckAll();
    return Sentence(reason);
  }

  Worker worker_;
  Transpositions transpositions_{size_t{16} << 20};
  Solver solver_{{.transpositions = &transpositions_}, worker_};
};

TEST_F(Reasons, AreTrueInRandomGames) {
  std::mt19937 random(7);
  std::set<Cause> causes;
  std::set<Effect> effects;
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    const Grid grid(2 + trial % 3, 3 + trial % 2);
    const Rules rules = trial % 5 == 0 ? Rules::kAlternating : Rules::kClassic;
    Position position = RandomPosition(grid, rules, 14, /*careful=*/trial % 7 > 0, random);
    const Oracle oracle = PlainOracle(position);
    while (position.UndrawnCount() > 0) {
      for (const Mistake& mistake : MistakesIn(position)) {
        const Reason reason = FullReason(mistake, solver_);
        // Common reasons are sampled, so that the time goes to finding the rare ones.
        const bool is_new = !causes.contains(reason.cause) || !effects.contains(reason.effect);
        if (!is_new && random() % 4 > 0) continue;
        Checker(reason, oracle).CheckAll();
        Checker(PlainReason(mistake), oracle).CheckAll();
        causes.insert({reason.cause, PlainReason(mistake).cause});
        effects.insert(reason.effect);
      }
      position.drawn.Add(RandomMove(position, /*careful=*/random() % 5 > 0, random));
    }
  }
  EXPECT_EQ(causes.size(), static_cast<size_t>(Cause::kHalfHeartedHandout) + 1);
  EXPECT_EQ(effects.size(), static_cast<size_t>(Effect::kMustOfferFirst) + 1);
}

TEST_F(Reasons, NameEachWrongMoveOfBerlekampsProblems) {
  constexpr int kMaxPlainEdges = 18;
  constexpr int kMaxQuickEdges = 32;
  for (const KnownPosition& problem : KnownPositions("berlekamp")) {
    const Position& position = problem.position;
    if (position.UndrawnCount() > kMaxQuickEdges) continue;
    // The plain solver cannot hold the 5x5 problems, so there the search checks the lines.
    const Oracle oracle = position.UndrawnCount() <= kMaxPlainEdges
                              ? PlainOracle(position)
                              : [&](const Position& later) { return solver_.Margin(later); };
    EdgeSet wrong;
    for (const Mistake& mistake : MistakesIn(position)) {
      const Reason reason = FullReason(mistake, solver_);
      Checker(reason, oracle).CheckAll();
      EXPECT_NE(reason.cause, Cause::kUnnamed) << problem.name;
      wrong.Add(mistake.move);
    }
    EXPECT_EQ(position.Undrawn().Without(wrong).mask(), problem.best_moves) << problem.name;
  }
}

TEST_F(Reasons, SayThatTakingTheLastBoxesLosesControl) {
  EXPECT_EQ(SentenceFor({"+-+-+-+-+-+",  //
                         "| | | | X *",  //
                         "+-+-+-+-+-+",  //
                         "           ",  //
                         "+-+-+-+-+-+"}),
            "Taking the last two boxes of the chain loses control: the double-deal 6-12 declines "
            "them, and in a best line the opponent then has to open the next long chain or loop.");
}

TEST_F(Reasons, SayWhenControlIsNotWorthItsPrice) {
  EXPECT_EQ(SentenceFor({"+-+-+-+-+",  //
                         "| * X   |",  //
                         "+-+-+-+-+",  //
                         "| |      ",  //
                         "+-+ +-+-+"}),
            "Control is not worth declining the last four boxes: taking them with 2-7 and moving "
            "first loses the rest by only three.");
}

TEST_F(Reasons, NameAHalfHeartedHandout) {
  EXPECT_EQ(
      SentenceFor({"+-+-+-+ +-+",  //
                   "| | | | * X",  //
                   "+-+-+-+-+-+",  //
                   "           ",  //
                   "+-+-+-+-+-+"}),
      "Opening the chain of two at its end is a half-hearted handout, which the opponent "
      "declines, and so has control; 5-11 opens it in the middle, where it cannot be declined.");
}

// Either way the opponent keeps control, which costs four boxes of a loop and two of a chain.
TEST_F(Reasons, NameTheWrongChain) {
  EXPECT_EQ(
      SentenceFor({"+-+-+-+-+-+",  //
                   "| * |     X",  //
                   "+ + + +-+-+",  //
                   "|   |      ",  //
                   "+-+-+-+-+-+"}),
      "Opening the wrong chain, this chain of six rather than the loop of four at 2-8, lets "
      "the opponent take four boxes and then draw 12-18, and leaves the player two of the ten "
      "open boxes instead of four.");
}

TEST_F(Reasons, AReviewGivesOneForEachMistakeAndNoOtherMove) {
  std::mt19937 random(3);
  int mistakes = 0;
  for (int trial = 0; trial < 20; ++trial) {
    // The start has scores, and either player may be the mover, so a wrong sign would show.
    Game game(Grid(3, 4), kBothRules[trial % 2]);
    while (game.position().UndrawnCount() > 13)
      game.Play(RandomMove(game.position(), false, random));
    const Game start = game;
    std::vector<Edge> moves;
    while (!game.IsOver())
      game.Play(moves.emplace_back(RandomMove(game.position(), false, random)));

    Worker worker;
    Solver solver({.scratch_bytes = size_t{1} << 14}, worker);
    Position position = start.position();
    const GameReview review = Review(start, moves, solver);
    for (const ReviewedMove& reviewed : review.moves) {
      const Mistake mistake = MistakeOf(position, reviewed.move, reviewed.verdict->best_move);
      const bool lost = mistake.boxes_lost() > 0;
      EXPECT_EQ(reviewed.verdict->reason, lost ? Sentence(FullReason(mistake, solver)) : "");
      mistakes += lost ? 1 : 0;
      position.drawn.Add(reviewed.move);
    }
  }
  EXPECT_GT(mistakes, 50);
}

class CountingWorker : public Worker {
 public:
  void Checkpoint() override { ++checkpoints; }
  int checkpoints = 0;
};

// Time runs out at a review's last checkpoint, which for some moves is in the search for a reason.
TEST_F(Reasons, RunningOutOfTimeKeepsTheVerdictAndAPlainerReason) {
  std::mt19937 random(2);
  int plain = 0;
  for (int trial = 0; trial < 200 && plain < 3; ++trial) {
    const Position position = RandomPosition(Grid(5, 5), Rules::kClassic, 34, true, random);
    const Game start(position.grid, position.rules,
                     {.drawn = position.drawn, .ignore_closed_boxes = true});
    const Edge move = RandomMove(position, /*careful=*/true, random);
    const auto review = [&](Worker& worker) {
      Transpositions transpositions(size_t{1} << 20);
      Solver solver({.transpositions = &transpositions}, worker);
      return Review(start, std::array{move}, solver).moves.at(0).verdict;
    };
    CountingWorker unhurried;
    const Verdict full = review(unhurried).value();
    if (unhurried.checkpoints == 0) continue;
    auto hurried = testing::OutOfTimeAfter(unhurried.checkpoints - 1);
    const std::optional<Verdict> verdict = review(hurried);
    if (!verdict) continue;
    ++plain;
    EXPECT_EQ(verdict->boxes_lost, full.boxes_lost);
    EXPECT_EQ(verdict->reason, Sentence(PlainReason(MistakeOf(position, move, full.best_move))));
    EXPECT_THAT(verdict->reason, Not(HasSubstr("best line")));
  }
  EXPECT_EQ(plain, 3);
}

}  // namespace
}  // namespace pegbox::boxes
