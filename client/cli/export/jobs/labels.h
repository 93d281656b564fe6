// The rows that `export` writes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/export/jobs/export_job.h"
#include "server/games/boxes/rules/game.h"

namespace pegbox::client {

enum class RowFormat { kCsv, kJsonLines };

struct RowLayout {
  RowFormat format;
  // The number of columns for the edges' margins: 0, or the edge count of the largest grid.
  int move_columns = 0;
  bool with_plies = false;
  bool with_estimates = false;
};

// A position as a moment of a game.
struct Ply {
  int64_t game_number;  // From 1.
  boxes::Game game;
  // Unset where the record ends.
  std::optional<boxes::Edge> move;
};

// What is known of a position that was left unsolved.
struct EstimatedLabel {
  // Proven.
  int lowest_margin = 0;
  int highest_margin = 0;
  float margin = 0;
  // Unset once the game is over.
  std::optional<boxes::Edge> best_move = {};
};

// The exact values that an export writes for one position.
struct PositionLabel {
  int margin;
  boxes::EdgeSet best_moves;
  // If they were asked for: the margin of each undrawn edge, lowest number first.
  std::vector<int> move_margins = {};
};

// The first line of a file; empty for JSON Lines.
std::string PositionHeader(const RowLayout& layout, bool with_id);
std::string BoardHeader(RowFormat format);

// A position's row is written in parts. `id` is the user's own text, in UTF-8. `label` is unset for
// a position that was left unsolved, and only then is `estimate` used.
void AppendPosition(RowFormat format, std::optional<std::string_view> id,
                    const boxes::Position& position, std::string& out);
void AppendPly(RowFormat format, const Ply& ply, std::string& out);
void AppendLabel(const RowLayout& layout, const boxes::Position& position,
                 const std::optional<PositionLabel>& label, std::string& out,
                 const EstimatedLabel& estimate = {});

// Compares a row that was read back with what those would write.
RowState CheckRow(const RowLayout& layout, std::optional<std::string_view> id,
                  const boxes::Position& position, std::string_view row,
                  const std::optional<Ply>& ply = {});
// The position of a row that has no id, with its scores and move if the layout has those. Nothing
// if the row is not of this grid. The game's number is left at 0.
std::optional<Ply> ReadPly(const RowLayout& layout, const boxes::Position& empty,
                           std::string_view row);

// `board` is as pegs::Shape::Format() writes it.
void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out);

}  // namespace pegbox::client
