#include "client/cli/match/saved_games.h"

#include <algorithm>
#include <filesystem>

#include "client/cli/files/files.h"
#include "server/base/files/output_file.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using boxes::Player;

constexpr std::string_view kGamePrefix = "game-";
constexpr std::string_view kGameSuffix = ".txt";

std::string HowItEnded(const MatchGame& game) {
  if (game.forfeit) {
    return fmt::format("The {} player forfeited: {}", formats::Name(game.forfeit->player),
                       game.forfeit->reason);
  }
  const boxes::Scores scores = game.record.now().scores();
  return fmt::format("Final score: first {}, second {}", scores.first, scores.second);
}

// The closing lines of `play`, and then comments, which its reader skips.
std::string GameText(const MatchSetup& setup, const MatchGame& game) {
  std::string text = formats::MoveList(game.record);
  text += fmt::format("# Game {} of a match with seed {}\n", game.number, setup.seed);
  text += fmt::format("# First player: {}\n", setup.names[game.SeatOf(Player::kFirst)]);
  text += fmt::format("# Second player: {}\n", setup.names[game.SeatOf(Player::kSecond)]);
  if (game.opening_moves > 0) {
    text += fmt::format("# Random opening moves: {}\n", game.opening_moves);
  }
  return fmt::format("{}# {}\n", text, HowItEnded(game));
}

}  // namespace

void PrepareSaveFolder(const std::string& folder) {
  Naming("--save-dir", [&] { PrepareFolder(folder, kGamePrefix, kGameSuffix); });
}

void SaveGame(const std::string& folder, const MatchSetup& setup, const MatchGame& game) {
  const size_t digits = std::max<size_t>(3, std::to_string(setup.games).size());
  const std::string name = fmt::format("{}{:0{}}{}", kGamePrefix, game.number, digits, kGameSuffix);
  WriteFile(std::filesystem::path(folder) / name, GameText(setup, game), IfExists::kFail);
}

}  // namespace pegbox::client
