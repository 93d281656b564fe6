// The bot at each strength against a player who takes every box and otherwise plays safe.
#include <fmt/core.h>

#include <array>

#include "server/engine/scheduler.h"
#include "server/games/boxes/play/choose_move.h"
#include "server/games/boxes/rules/game.h"
#include "tests/bench/bench.h"
#include "tests/boxes/positions.h"

namespace pegbox::bench {
namespace {

using boxes::Player;

constexpr int kGames = 100;

bool BotWins(int strength, int number, Duration time_limit, boxes::Transpositions& transpositions) {
  std::mt19937 random(number);
  engine::Scheduler scheduler(1);
  const Player bot = number % 2 == 0 ? Player::kFirst : Player::kSecond;
  boxes::Game game(boxes::Grid(5, 5), boxes::Rules::kClassic);
  while (!game.IsOver()) {
    if (game.to_move() != bot) {
      game.Play(boxes::RandomMove(game.position(), true, random));
      continue;
    }
    scheduler.Run({}, [&](engine::Job& job) {
      job.LimitTime(time_limit);
      boxes::Solver solver({.transpositions = &transpositions}, job);
      game.Play(boxes::ChooseMove(game, strength, number, solver).move);
    });
  }
  return game.scores().Of(bot) > game.scores().Of(Opponent(bot));
}

void Run(const Options& options) {
  const std::chrono::milliseconds time_limit(options.long_runs ? 1000 : 50);
  boxes::Transpositions transpositions(size_t{512} << 20);
  for (int strength = boxes::kMinStrength; strength <= boxes::kMaxStrength; ++strength) {
    int wins = 0;
    for (int number = 0; number < kGames; ++number) {
      wins += BotWins(strength, number, time_limit, transpositions) ? 1 : 0;
    }
    Note(fmt::format("strength {}, {} ms a move: wins {} of {}", strength, time_limit.count(), wins,
                     kGames));
  }
}

const Part kPart("match", "ChooseMove on 5x5 against a safe and greedy player, one core", Run);

}  // namespace
}  // namespace pegbox::bench
