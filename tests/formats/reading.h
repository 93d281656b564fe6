// Reads a saved game from its bytes, as the command does.
#pragma once

#include <string>

#include "server/base/text/decode.h"
#include "server/games/boxes/formats/saved_game.h"
#include "tests/formats/untidy.h"

namespace pegbox::formats {

inline GameRecord Read(const std::string& bytes, const GameOptions& options = {}) {
  const std::string text = text::Decode(bytes);
  return ReadGame(text, RecogniseFormat(text, options), options);
}

// "FORMAT SIZE RULES DRAWN MOVER FIRST SECOND", with the format recognised by content.
inline std::string Reading(const std::string& bytes, const GameOptions& options = {}) {
  const GameFormat& format = RecogniseFormat(text::Decode(bytes), options);
  const boxes::Game game = Read(bytes, options).now();
  std::string drawn;
  for (const boxes::Edge edge : game.grid().edges()) {
    drawn += game.position().drawn.Contains(edge) ? '1' : '0';
  }
  return fmt::format("{} {} {} {} {} {} {}", format.name, game.grid().Name(), Name(game.rules()),
                     drawn, game.IsOver() ? "-" : Name(game.to_move()), game.scores().first,
                     game.scores().second);
}

inline std::vector<std::string> NoticesIn(const GameRecord& record) {
  std::vector<std::string> notices;
  for (const auto& [text, remedy] : record.notices())
    notices.push_back(client::FormatForCli(text, remedy));
  return notices;
}

inline std::string WhyRefused(const std::string& bytes, const GameOptions& options = {}) {
  return testing::Refusal([&] { Reading(bytes, options); });
}

}  // namespace pegbox::formats
