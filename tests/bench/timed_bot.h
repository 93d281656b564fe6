// The bot as a server runs it, with one core and its own proofs.
#pragma once

#include <functional>

#include "server/engine/scheduling/scheduler.h"
#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/bot/choose_move.h"
#include "server/games/boxes/network/network.h"
#include "tests/boxes/networks.h"

namespace pegbox::bench {

class TimedBot {
 public:
  TimedBot(boxes::Rules rules, const boxes::SkillParameters& level, Duration time_limit)
      : network_(boxes::ShippedNetwork(rules)), level_(level), time_limit_(time_limit) {}

  boxes::Choice Choose(const boxes::Game& game, int seed) {
    boxes::Choice choice = {};
    Run([&](boxes::Solver& solver) { choice = ChooseMove(game, level_, seed, solver); });
    return choice;
  }

  // Gives `work` the bot's time and knowledge.
  void Run(const std::function<void(boxes::Solver&)>& work) {
    scheduler_.Run({}, [&](engine::Job& job) {
      job.LimitTime(time_limit_);
      boxes::Solver solver({.transpositions = &transpositions_,
                            .recent_analyses = &recent_analyses_,
                            .network = &network_,
                            .tree_bytes = 128 * kMiB},
                           job);
      work(solver);
    });
  }

  // Two bots in one game must not make the same random choices.
  boxes::Bot AsBot(int first_seed) {
    return [=, this](const boxes::Game& game, int number) {
      return Choose(game, first_seed + number).move;
    };
  }

 private:
  const boxes::Network network_;
  const boxes::SkillParameters level_;
  const Duration time_limit_;
  boxes::Transpositions transpositions_{512 * kMiB};
  boxes::RecentAnalyses recent_analyses_;
  engine::Scheduler scheduler_{1};
};

}  // namespace pegbox::bench
