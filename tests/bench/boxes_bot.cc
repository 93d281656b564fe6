// How well the bot plays, and how well a review judges.
#include <fmt/core.h>

#include <array>

#include "server/games/boxes/review/review.h"
#include "tests/bench/bench.h"
#include "tests/bench/timed_bot.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

using boxes::Game;
using boxes::Rules;
using boxes::SkillParameters;
using std::chrono::milliseconds;

void PlayGreedy(const Options& /*options*/) {
  constexpr int kGames = 100;
  for (const Rules rules : boxes::kBothRules) {
    for (int strength = 1; strength <= boxes::kMaxStrength; ++strength) {
      TimedBot bot(rules, SkillParameters::OfStrength(rules, strength), milliseconds(50));
      std::mt19937 random(strength);
      const double share = ShareOfPoints(
          {boxes::Grid(5, 5), rules}, kGames, bot.AsBot(0),
          [&](const Game& game, int) { return boxes::RandomMove(game.position(), true, random); });
      Note(fmt::format("{}, strength {}: {}", Name(rules), strength, Share(share, kGames)));
    }
  }
}

void ClimbSkills(const Options& /*options*/) {
  for (const Rules rules : boxes::kBothRules) {
    for (int skill = 10; skill <= boxes::kMaxSkill; skill += 10) {
      const int games = skill < 90 ? 300 : 100;
      const int below = std::max(1, skill - 10);
      TimedBot higher(rules, SkillParameters::OfSkill(rules, skill), milliseconds(50));
      TimedBot lower(rules, SkillParameters::OfSkill(rules, below), milliseconds(50));
      const double share =
          ShareOfPoints({boxes::Grid(5, 5), rules}, games, higher.AsBot(0), lower.AsBot(games));
      Note(fmt::format("{}, skill {} against {}: {}", Name(rules), skill, below,
                       Share(share, games)));
    }
  }
}

// Counts how often a review marks the moves that throw a win away, and the others. It leaves out
// those that it proved.
class Marks {
 public:
  void Add(const boxes::ReviewedMove& reviewed, bool threw_win) {
    if (!reviewed.assessment) return;
    ++moves_[threw_win ? 1 : 0];
    marked_[threw_win ? 1 : 0] += reviewed.assessment->suggested_move ? 1 : 0;
  }

  void Print() const {
    Note(fmt::format("  a review marks {} moves that threw the win, and {} others",
                     Share(marked_[1] / moves_[1], moves_[1]),
                     Share(marked_[0] / moves_[0], moves_[0])));
  }

 private:
  std::array<int, 2> moves_ = {};
  std::array<double, 2> marked_ = {};
};

// The greedy player reaches each position, which therefore played no part in training. It also
// plays the rest of the game that is reviewed.
void Judge(Rules rules, int undrawn, milliseconds time_limit, int count) {
  const SkillParameters best = SkillParameters::OfStrength(rules, boxes::kMaxStrength);
  TimedBot bot(rules, best, time_limit);
  TimedBot reviewer(rules, best, time_limit);
  TimedBot network(rules, best, milliseconds(0));
  boxes::Transpositions transpositions(kGiB);
  Worker worker;
  boxes::Solver exact({.transpositions = &transpositions, .scratch_bytes = kGiB}, worker);

  std::mt19937 random(undrawn);
  Marks marks;
  int won = 0;
  std::array<double, 3> kept = {};
  for (int number = 0; number < count; ++number) {
    Game game(boxes::Grid(5, 5), rules);
    while (game.position().UndrawnCount() > undrawn)
      game.Play(RandomMove(game.position(), true, random));
    std::vector<boxes::Edge> rest;
    for (Game later = game; !later.IsOver(); later.Play(rest.back())) {
      rest.push_back(RandomMove(later.position(), true, random));
    }
    const auto wins = [&](boxes::Edge move) {
      return exact.Reaches(game.position(), move, 1 - game.LeadOfMover());
    };
    const std::array moves = {bot.Choose(game, number).move, network.Choose(game, number).move,
                              rest.front()};
    const bool is_won = wins(moves[0]) || exact.Reaches(game.position(), 1 - game.LeadOfMover());
    const bool threw_win = is_won && !wins(rest.front());
    reviewer.Run([&](boxes::Solver& solver) {
      marks.Add(Review(game, rest, solver).moves.front(), threw_win);
    });
    if (!is_won) continue;
    ++won;
    for (size_t i = 0; i < moves.size(); ++i) kept[i] += wins(moves[i]) ? 1 : 0;
  }
  Note(fmt::format("{}, {} undrawn, {} ms: keeps the win in {}", Name(rules), undrawn,
                   time_limit.count(), Share(kept[0] / won, won)));
  Note(fmt::format("  the network alone: {}; the greedy player: {}", Share(kept[1] / won, won),
                   Share(kept[2] / won, won)));
  marks.Print();
}

void JudgeAll(const Options& /*options*/) {
  Judge(Rules::kClassic, 42, milliseconds(50), 200);
  Judge(Rules::kClassic, 40, milliseconds(5), 600);
  Judge(Rules::kAlternating, 26, milliseconds(5), 400);
}

const Part kMatch("match", "Each strength on 5x5 against the greedy player, 50 ms a move",
                  PlayGreedy);
const Part kSkill("skill", "Each tenth skill on 5x5 against the one before, 50 ms a move",
                  ClimbSkills);
const Part kJudgement("judgement", "Moves and reviews just past the search's reach", JudgeAll);

}  // namespace
}  // namespace pegbox::bench
