// The player of a match that is a user's program. docs/command.md describes the protocol:
//
//   program: ready
//   match:   move 3 3 classic 0 0 1000 12345 1-2 5-6
//   program: 1-5
#pragma once

#include <optional>

#include "client/cli/match/child_process.h"
#include "client/cli/match/match_player.h"
#include "client/cli/match/player_spec.h"

namespace pegbox::client {

struct ProgramLimits {
  Seconds start_time{10};  // To say that it is ready.
  Seconds grace{1};        // How late a move may be, and how long it may take to exit.
};

class ProgramPlayer : public MatchPlayer {
 public:
  // Starts the program. Throws an Error of kInvalidArgument if it does not get ready.
  ProgramPlayer(const PlayerSpec& spec, const ProgramLimits& limits);
  ~ProgramPlayer() override;

  void Prepare() override;
  boxes::Edge Move(const formats::GameRecord& record, uint32_t seed) override;

 private:
  void Start();

  std::string command_;
  Seconds time_;
  ProgramLimits limits_;
  std::optional<ChildProcess> process_;  // Empty after a forfeit.
};

}  // namespace pegbox::client
