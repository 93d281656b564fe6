// How well the bot plays, and how true its estimates are. Each bot has one core and its own proofs.
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <optional>

#include "server/engine/scheduling/scheduler.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "tests/bench/bench.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

using boxes::Game;
using boxes::Rules;
using boxes::SkillParameters;
using std::chrono::milliseconds;

class TimedBot {
 public:
  TimedBot(Rules rules, const SkillParameters& level, Duration time_limit)
      : network_(boxes::ShippedNetwork(rules)), level_(level), time_limit_(time_limit) {}

  boxes::Choice Choose(const Game& game, int seed) {
    boxes::Choice choice = {};
    scheduler_.Run({}, [&](engine::Job& job) {
      job.LimitTime(time_limit_);
      boxes::Solver solver(
          {.transpositions = &transpositions_, .network = &network_, .tree_bytes = 128 * kMiB},
          job);
      choice = ChooseMove(game, level_, seed, solver);
    });
    return choice;
  }

  // Two bots in one game must not make the same random choices.
  boxes::Bot AsBot(int first_seed) {
    return
        [=, this](const Game& game, int number) { return Choose(game, first_seed + number).move; };
  }

 private:
  const boxes::Network network_;
  const SkillParameters level_;
  const Duration time_limit_;
  boxes::Transpositions transpositions_{512 * kMiB};
  engine::Scheduler scheduler_{1};
};

// With Wilson's 95% interval.
std::string Share(double share, int count) {
  const double pull = 1.96 * 1.96 / count;
  const double middle = (share + pull / 2) / (1 + pull);
  const double half = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return fmt::format("{:.0f}% of {} ({:.0f}% to {:.0f}%)", 100 * share, count,
                     100 * (middle - half), 100 * (middle + half));
}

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

// The mover's estimated chances where the result was not proven, beside the true results.
class Calibration {
 public:
  void Add(const Game& game, const boxes::Choice& choice, bool mover_wins) {
    const auto [lowest, highest] = choice.outlook;
    if (lowest > 0 || highest < 0) return;
    const double of_first = choice.estimate.value().first_win_chance;
    const double chance = game.to_move() == boxes::Player::kFirst ? of_first : 1 - of_first;
    Bin& bin = bins_[static_cast<size_t>(chance * static_cast<double>(bins_.size()))];
    bin = {bin.count + 1, bin.chances + chance, bin.wins + (mover_wins ? 1 : 0)};
  }

  void Print() const {
    for (const auto& [count, chances, wins] : bins_) {
      if (count == 0) continue;
      Note(
          fmt::format("  said {:.0f}%, won {}", 100 * chances / count, Share(wins / count, count)));
    }
  }

 private:
  struct Bin {
    int count;
    double chances;
    double wins;
  };
  std::array<Bin, 5> bins_ = {};
};

// Careful players reach each position, which therefore played no part in training. The bot also
// judges the position after its own move, so that about as many are lost as won.
void Judge(Rules rules, int undrawn, milliseconds time_limit, int count) {
  TimedBot bot(rules, SkillParameters::OfStrength(rules, boxes::kMaxStrength), time_limit);
  TimedBot opponent(rules, SkillParameters::OfStrength(rules, boxes::kMaxStrength), time_limit);
  TimedBot network(rules, SkillParameters::OfStrength(rules, boxes::kMaxStrength), milliseconds(0));
  boxes::Transpositions transpositions(kGiB);
  Worker worker;
  boxes::Solver exact({.transpositions = &transpositions, .scratch_bytes = kGiB}, worker);
  const auto wins = [&](const Game& game) {
    return exact.Reaches(game.position(), 1 - game.LeadOfMover());
  };

  std::mt19937 random(undrawn);
  Calibration calibration;
  int won = 0;
  std::array<double, 3> kept = {};
  for (int number = 0; number < count; ++number) {
    Game game(boxes::Grid(5, 5), rules);
    while (game.position().UndrawnCount() > undrawn)
      game.Play(RandomMove(game.position(), true, random));
    const boxes::Choice choice = bot.Choose(game, number);
    Game after = game;
    after.Play(choice.move);
    calibration.Add(game, choice, wins(game));
    calibration.Add(after, opponent.Choose(after, number), wins(after));
    if (!wins(game)) continue;
    ++won;
    const std::array moves = {choice.move, network.Choose(game, number).move,
                              RandomMove(game.position(), true, random)};
    for (size_t i = 0; i < moves.size(); ++i) {
      kept[i] += exact.Reaches(game.position(), moves[i], 1 - game.LeadOfMover()) ? 1 : 0;
    }
  }
  Note(fmt::format("{}, {} undrawn, {} ms: keeps the win in {}", Name(rules), undrawn,
                   time_limit.count(), Share(kept[0] / won, won)));
  Note(fmt::format("  the network alone: {}; the greedy player: {}", Share(kept[1] / won, won),
                   Share(kept[2] / won, won)));
  calibration.Print();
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
const Part kJudgement("judgement", "Moves and estimates just past the search's reach", JudgeAll);

}  // namespace
}  // namespace pegbox::bench
