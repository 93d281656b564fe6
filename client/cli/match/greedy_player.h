// The player of a match who takes every box, and offers none while that is possible.
#pragma once

#include "client/cli/match/greedy_move.h"
#include "client/cli/match/match_player.h"

namespace pegbox::client {

class GreedyPlayer : public MatchPlayer {
 public:
  boxes::Edge Move(const formats::GameRecord& record, uint32_t seed) override {
    std::mt19937_64 random(seed);
    return GreedyMove(record.now().position(), random);
  }
};

}  // namespace pegbox::client
