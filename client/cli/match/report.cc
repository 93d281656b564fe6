#include "client/cli/match/report.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "client/pictures/boxes.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using boxes::Player;
using Json = nlohmann::ordered_json;
using text::Counted;

double Mean(double total, int64_t count) { return total / static_cast<double>(count); }

double BoxesLostPerMove(const PlayerTally& player) {
  return Mean(static_cast<double>(player.boxes_lost), player.reviewed_moves);
}

std::string PlayerReport(const PlayerTally& player) {
  const Interval interval = WilsonInterval(player.points(), player.games());
  std::string report = fmt::format(
      "  Won {}, drew {}, lost {}{}\n  Points: {:.1f}% (95% interval {:.1f}% to {:.1f}%)\n",
      player.wins, player.draws, player.losses,
      player.forfeits > 0 ? fmt::format(" ({} by forfeit)", player.forfeits) : "",
      100 * Mean(player.points(), player.games()), 100 * interval.low, 100 * interval.high);
  if (player.reviewed_moves > 0) {
    report += fmt::format("  Boxes lost a move: {:.3f}, over the {} of its {} that {} proven\n",
                          BoxesLostPerMove(player), player.reviewed_moves,
                          Counted(player.moves, "move", "moves"),
                          player.reviewed_moves == 1 ? "was" : "were");
  } else {
    report += "  Boxes lost a move: no move was reviewed\n";
  }
  if (player.moves > 0) {
    report += fmt::format("  Time a move: {:.1f} ms on average\n",
                          1000 * Mean(player.time.count(), player.moves));
  }
  return report;
}

// A player who won or lost every game has only a bound.
std::string EloReport(const PlayerTally& player) {
  const auto [low, high] = WilsonInterval(player.points(), player.games());
  const auto elo = [](double share) {
    return fmt::format("{:+}", std::lround(EloDifference(share)));
  };
  if (player.wins == player.games()) return fmt::format("over {} (95% interval)", elo(low));
  if (player.losses == player.games()) return fmt::format("under {} (95% interval)", elo(high));
  return fmt::format("{} (95% interval {} to {})", elo(Mean(player.points(), player.games())),
                     elo(low), elo(high));
}

// JSON has null for what is infinite.
Json PlayerJson(const std::string& name, const PlayerTally& player) {
  const Interval interval = WilsonInterval(player.points(), player.games());
  return {
      {"name", name},
      {"wins", player.wins},
      {"draws", player.draws},
      {"losses", player.losses},
      {"forfeits", player.forfeits},
      {"share", Mean(player.points(), player.games())},
      {"shareLow", interval.low},
      {"shareHigh", interval.high},
      {"elo", EloDifference(Mean(player.points(), player.games()))},
      {"eloLow", EloDifference(interval.low)},
      {"eloHigh", EloDifference(interval.high)},
      {"moves", player.moves},
      {"seconds", player.time.count()},
      {"reviewedMoves", player.reviewed_moves},
      {"boxesLost", player.boxes_lost},
      {"boxesLostPerMove", player.reviewed_moves > 0 ? Json(BoxesLostPerMove(player)) : Json()}};
}

Json GameJson(const MatchGame& game) {
  const std::optional<Seat> winner = game.Winner();
  return {{"number", game.number},
          {"first", game.SeatOf(Player::kFirst) + 1},
          {"winner", winner ? Json(*winner + 1) : Json()},
          {"firstScore", game.record.now().scores().first},
          {"secondScore", game.record.now().scores().second},
          {"forfeit", game.forfeit ? Json(game.forfeit->reason) : Json()},
          {"openingMoves", game.opening_moves},
          {"moves", formats::DotPairs(game.record.grid(), game.record.moves())}};
}

}  // namespace

std::string MatchReport(const MatchSetup& setup, const Tally& tally) {
  const int64_t played = std::ssize(tally.games());
  std::string report = fmt::format("{}: {}{}, seed {}\n", pictures::Title(setup.empty),
                                   played < setup.games ? fmt::format("{} of ", played) : "",
                                   Counted(setup.games, "game", "games"), setup.seed);
  for (Seat seat = 0; seat < setup.names.size(); ++seat) {
    report += fmt::format("\nPlayer {}: {}\n{}", seat + 1, setup.names[seat],
                          PlayerReport(tally.player(seat)));
  }
  report += fmt::format("\nElo of player 1 against player 2: {}\n", EloReport(tally.player(0)));
  if (tally.repeated_games() > 0) {
    report += fmt::format(
        "\n{} an earlier one, so the interval may be too narrow; --opening varies them.\n",
        Counted(tally.repeated_games(), "game repeats", "games repeat"));
  }
  return report;
}

std::string MatchReportJson(const MatchSetup& setup, const Tally& tally) {
  Json report = {{"rows", setup.empty.grid().rows()},
                 {"columns", setup.empty.grid().columns()},
                 {"rules", std::string(Name(setup.empty.rules()))},
                 // JavaScript would round a large number.
                 {"seed", std::to_string(setup.seed)},
                 {"complete", std::ssize(tally.games()) == setup.games},
                 {"repeatedGames", tally.repeated_games()}};
  for (Seat seat = 0; seat < setup.names.size(); ++seat) {
    report["players"].push_back(PlayerJson(setup.names[seat], tally.player(seat)));
  }
  for (const MatchGame& game : tally.games()) report["games"].push_back(GameJson(game));
  return report.dump(1) + '\n';
}

std::string MatchProgress(const MatchSetup& setup, const Tally& tally) {
  const PlayerTally& player = tally.player(0);
  return fmt::format("Game {} of {}: player 1 has won {}, drawn {} and lost {}", player.games() + 1,
                     setup.games, player.wins, player.draws, player.losses);
}

}  // namespace pegbox::client
