// The readers behind saved_game.h, a file each, and what they share.
#pragma once

#include <functional>
#include <string_view>

#include "server/base/text/scanner.h"
#include "server/games/boxes/formats/saved_game.h"

namespace pegbox::formats {

GameRecord ReadDotPairs(std::string_view text, const GameOptions& options);

bool IsPicture(std::string_view text);
GameRecord ReadPicture(std::string_view text, const GameOptions& options);

bool IsActionList(std::string_view text);
bool IsBitString(std::string_view text);
GameRecord ReadOpenSpiel(std::string_view text, const GameOptions& options);

bool IsWilson(std::string_view text);
GameRecord ReadWilson(std::string_view text, const GameOptions& options);

bool IsKSquares(std::string_view text);
GameRecord ReadKSquares(std::string_view text, const GameOptions& options);

bool IsLittleGolem(std::string_view text);
GameRecord ReadLittleGolem(std::string_view text, const GameOptions& options);

// A 0 or 1 for each edge, edge 0 first. Without `grid`, exactly one grid must have that many edges.
boxes::Position ReadBitString(std::string_view bits, const std::optional<boxes::Grid>& grid);

// A scanner just before the game that the options choose. `starts_game` sees each line in turn.
text::Scanner FindGame(std::string_view text, const GameOptions& options,
                       const std::function<bool(std::string_view line)>& starts_game);

// For a format that has one game to a file.
void CheckOnlyGame(const GameOptions& options);

}  // namespace pegbox::formats
