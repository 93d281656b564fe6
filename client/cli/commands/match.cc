// `pegbox match`: many games of Dots and Boxes between two players, to learn which is stronger.
#include <atomic>
#include <future>
#include <mutex>
#include <random>

#include "client/cli/commands/command.h"
#include "client/cli/connection/bot_move.h"
#include "client/cli/connection/messages.h"
#include "client/cli/files/boxes_input.h"
#include "client/cli/files/files.h"
#include "client/cli/match/make_player.h"
#include "client/cli/match/program_player.h"
#include "client/cli/match/report.h"
#include "client/cli/match/saved_games.h"
#include "client/cli/terminal/interruption.h"
#include "client/cli/terminal/option_values.h"
#include "client/cli/terminal/output.h"
#include "server/base/lease.h"
#include "server/base/progress_display.h"

namespace pegbox::client {
namespace {

constexpr int64_t kMaxGames = 100'000;
constexpr int64_t kMostLanes = 256;
// With --local: one for each player, and one for the reviews.
constexpr int64_t kServicesPerLane = 3;

constexpr char kMatchExamples[] = R"(A player is one or more of these, with commas between:
  pegbox            pegbox's bot at its best
  strength=1..5     The bot at this strength
  skill=1..100      The bot at this skill
  server=HOST:PORT  The bot of another server
  networks=DIR      With --local, the bot with the networks in this folder
  greedy            Takes every box, offers none while it can, and otherwise draws at random
  time=TIME         The player's own time for each move
  run=COMMAND       A program, started by the shell. This comes last

A program writes "ready", and then answers each line like this one with an edge, such as 1-5:
  move ROWS COLUMNS RULES ITS_SCORE OTHER_SCORE MILLISECONDS SEED 1-2 5-6 ...

Examples:
  pegbox --local match skill=60 greedy --size 5x5 --time-limit 50ms
  pegbox --local match 'run=python3 bot.py' strength=3 --save-dir games
  pegbox match pegbox time=2s,server=localhost:50052 --opening 4 --review-time 0)";

struct MatchOptions {
  std::array<Text, 2> players;
  BoxesInput boxes;
  std::optional<int64_t> games = 100;
  Seconds time_limit{1};
  std::optional<int64_t> seed;
  std::optional<int64_t> opening = 0;
  Seconds review_time{1};
  Text save_dir;
  std::optional<int64_t> jobs;
  ProgramLimits limits;
};

void AddMatchOptions(CLI::App& app, MatchOptions& options) {
  AddText(app, "PLAYER1", "", options.players[0],
          "The player who moves first in games 1, 3, 5 and so on");
  AddText(app, "PLAYER2", "", options.players[1],
          "The player who moves first in games 2, 4, 6 and so on");
  AddGridOptions(app, options.boxes, "classic (the default) or alternating");
  AddNumber(app, "--games", options.games, 1, kMaxGames, "How many games to play (100)");
  AddTime(app, "--time-limit", options.time_limit, "Each player's time for a move");
  AddNumber(app, "--seed", options.seed, 0, INT64_MAX,
            "Random seed for the openings and the moves (different each run)");
  AddNumber(app, "--opening", options.opening, 0, boxes::kMaxEdges,
            "Begin each pair of games with this many random edges that offer no box (0)");
  const auto set_review_time = [&options](const std::string& text) {
    options.review_time = ParseTimeOption("--review-time", text, /*may_be_zero=*/true);
  };
  AddValue(app, "--review-time", "TIME", set_review_time,
           "Time to review each game, or 0 for no review (1s)");
  AddNumber(app, "--jobs", options.jobs, 1, kMostLanes,
            "Games to play side by side (one for each core, or 1 with a program)");
  AddText(app, "--save-dir", "DIR", options.save_dir, "Save each game here, for `review`");
  AddTime(app, "--grace", options.limits.grace,
          "How far a program may exceed its time for a move before it forfeits");
  AddTime(app, "--start-time", options.limits.start_time,
          "How long a program may take to get ready");
  app.get_option("PLAYER1")->required();
  app.get_option("PLAYER2")->required();
}

MatchSetup SetupOf(const MatchOptions& options, const std::array<PlayerSpec, 2>& specs) {
  formats::GameOptions game = ParseGameOptions(options.boxes);
  if (!game.rules) game.rules = boxes::Rules::kClassic;
  return {.empty = formats::EmptyGame(game),
          .names = {specs[0].name, specs[1].name},
          .games = *options.games,
          .seed = options.seed ? *options.seed : std::random_device()(),
          .opening_moves = *options.opening};
}

// The tally and all that is printed of it, which an interruption reaches from another thread.
class Scoreboard {
 public:
  Scoreboard(const MatchSetup& setup, bool json) : setup_(setup), json_(json) {}

  void ShowProgress() {
    const std::lock_guard lock(mutex_);
    const double fraction =
        static_cast<double>(tally_.games().size()) / static_cast<double>(setup_.games);
    if (!finished_) progress_.Show(fraction, MatchProgress(setup_, tally_));
  }

  void AddGame(const MatchGame& game) {
    const std::lock_guard lock(mutex_);
    if (finished_) return;
    tally_.AddGame(game);
    if (!game.forfeit) return;
    progress_.EraseBar();
    Note(fmt::format("player {} forfeits game {}: {}", game.SeatOf(game.forfeit->player) + 1,
                     game.number, game.forfeit->reason));
  }

  void AddReview(const MatchGame& game, const v1::ReviewGameResponse& review) {
    const std::lock_guard lock(mutex_);
    for (auto index = static_cast<int>(game.opening_moves); index < review.moves_size(); ++index) {
      const v1::MoveReview& move = review.moves(index);
      if (!move.solved()) continue;
      const bool first = move.player() == v1::PLAYER_FIRST;
      tally_.AddReviewedMove(game.SeatOf(first ? boxes::Player::kFirst : boxes::Player::kSecond),
                             move.boxes_lost());
    }
  }

  // Prints the result of the games that have ended, if any has. A second call does nothing.
  void Finish() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(finished_, true)) return;
    progress_.EraseBar();
    if (tally_.games().empty()) return;
    Write(json_ ? MatchReportJson(setup_, tally_) : MatchReport(setup_, tally_));
  }

 private:
  const MatchSetup& setup_;
  bool json_;
  std::mutex mutex_;
  Tally tally_;
  ProgressDisplay progress_{ProgressDisplay::Mode::kTerminalOnly};
  bool finished_ = false;
};

void NoteSharedServer(const std::array<PlayerSpec, 2>& specs, const ConnectionOptions& connection) {
  const auto is_on_default_server = [&](const PlayerSpec& spec) {
    return spec.kind == PlayerSpec::Kind::kPegbox && !spec.server && !connection.local;
  };
  if (!std::ranges::all_of(specs, is_on_default_server)) return;
  Note(
      "both bots play on one server, and so share its proofs; --local or server= keeps them apart");
}

// Two programs need no server but for this, so its absence should not wait for the end of a game.
void CheckReviewer(Connection& connection) {
  Naming("reviews need a server, or --review-time 0", [&] { connection.limits(); });
}

v1::ReviewGameResponse ReviewOf(const MatchGame& game, Seconds time, Connection& connection) {
  auto request = GameRequest<v1::ReviewGameRequest>(game.record);
  SetDuration(time, *request.mutable_time_limit());
  auto reply = connection.Call<v1::ReviewGameResponse>("ReviewGame", request);
  CheckReplySize(reply.moves_size(), request.moves_size());
  return reply;
}

template <typename Start>
auto StartingPlayer(Seat seat, Start start) {
  return Naming(fmt::format("player {} cannot start", seat + 1), start);
}

// One game at a time for each core that both players have, as far as memory allows. A program may
// use every core by itself, or not expect a second copy.
int64_t DefaultLanes(const std::array<PlayerSpec, 2>& specs, const ConnectionOptions& options) {
  std::optional<int64_t> least;
  for (Seat seat = 0; seat < specs.size(); ++seat) {
    if (specs[seat].kind == PlayerSpec::Kind::kProgram) return 1;
    if (specs[seat].kind == PlayerSpec::Kind::kGreedy) continue;
    const int64_t cores = StartingPlayer(seat, [&] {
      Connection connection(ConnectionOptionsOf(specs[seat], options));
      return connection.options().local ? options.local_options.Threads()
                                        : connection.limits().threads();
    });
    least = std::clamp<int64_t>(cores, 1, least.value_or(kMostLanes));
  }
  constexpr size_t kMemoryOfLane = kServicesPerLane * 128 * kMiB;
  const rpc::LocalOptions& local = options.local_options;
  const int64_t lanes = least.value_or(local.Threads());
  return options.local
             ? std::clamp(static_cast<int64_t>(local.Memory() / kMemoryOfLane), int64_t{1}, lanes)
             : lanes;
}

// Plays games until `next_game` is past the last. Each player has a connection of its own, and with
// --local a service of its own, so that neither gains from what the other or the review has proven.
void PlayLane(const MatchOptions& options, const std::array<PlayerSpec, 2>& specs,
              const MatchSetup& setup, const ConnectionOptions& connection_options,
              std::atomic<int64_t>& next_game, Scoreboard& scoreboard) {
  ConnectionOptions of_players = connection_options;
  of_players.local_options.proofs.reset();
  std::array<std::optional<Connection>, 2> connections;
  std::array<std::unique_ptr<MatchPlayer>, 2> players;
  for (Seat seat = 0; seat < players.size(); ++seat) {
    players[seat] = StartingPlayer(seat, [&] {
      return MakePlayer(specs[seat], options.limits,
                        connections[seat].emplace(ConnectionOptionsOf(specs[seat], of_players)));
    });
  }
  Connection reviewer(connection_options);
  const bool reviews = options.review_time > Seconds(0);
  if (reviews) CheckReviewer(reviewer);
  for (int64_t number = next_game++; number <= setup.games; number = next_game++) {
    scoreboard.ShowProgress();
    const MatchGame game = PlayMatchGame(setup, number, {players[0].get(), players[1].get()});
    if (options.save_dir) SaveGame(*options.save_dir, setup, game);
    scoreboard.AddGame(game);
    if (reviews && game.record.moves().size() > game.opening_moves) {
      scoreboard.AddReview(game, ReviewOf(game, options.review_time, reviewer));
    }
  }
}

// After a failure in one lane, the others finish the games that they have begun.
void PlayGames(const MatchOptions& options, const std::array<PlayerSpec, 2>& specs,
               const MatchSetup& setup, ConnectionOptions connection, Scoreboard& scoreboard) {
  const int64_t count =
      std::min(setup.games, options.jobs ? *options.jobs : DefaultLanes(specs, connection));
  rpc::LocalOptions& local = connection.local_options;
  local.threads = std::max<int64_t>(1, local.Threads() / count);
  const size_t memory = local.Memory();
  local.memory_bytes = memory / (kServicesPerLane * count);
  if (connection.local && local.memory_bytes < 8 * kMiB) {
    throw InvalidArgument(
        "{} of memory is too little for {} services, one for each player and review; raise "
        "--memory or lower --jobs",
        FormatBytes(memory), kServicesPerLane * count);
  }
  std::atomic<int64_t> next_game = 1;
  std::vector<std::future<void>> lanes;
  while (std::ssize(lanes) < count) {
    lanes.push_back(std::async(std::launch::async, [&] {
      const Lease end_match([&] { next_game = setup.games + 1; });
      PlayLane(options, specs, setup, connection, next_game, scoreboard);
    }));
  }
  for (std::future<void>& lane : lanes) lane.get();
}

int RunMatch(const MatchOptions& options, const Context& context) {
  const std::array specs = {ParsePlayerSpec(*options.players[0], options.time_limit),
                            ParsePlayerSpec(*options.players[1], options.time_limit)};
  const MatchSetup setup = SetupOf(options, specs);
  if (options.save_dir) PrepareSaveFolder(*options.save_dir);
  NoteSharedServer(specs, context.connection.options());
  Scoreboard scoreboard(setup, context.json);
  const InterruptionHandler handler([&] {
    scoreboard.Finish();
    ChildProcess::KillAllForExit();
  });
  try {
    PlayGames(options, specs, setup, context.connection.options(), scoreboard);
  } catch (const std::exception&) {
    scoreboard.Finish();
    throw;
  }
  scoreboard.Finish();
  return kExitSuccess;
}

const CommandRegistration kMatch({55, "match", "Rate two players by many games between them",
                                  kMatchExamples},
                                 AddMatchOptions, RunMatch);

}  // namespace
}  // namespace pegbox::client
