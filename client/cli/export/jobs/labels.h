// The rows that `export` writes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/export/jobs/export_job.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::client {

enum class RowFormat { kCsv, kJsonLines };

struct RowLayout {
  RowFormat format;
  // The number of columns for the edges' margins: 0, or the edge count of the largest grid.
  int move_columns = 0;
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

// A position's row is written in two halves. `id` is the user's own text, in UTF-8, and `label` is
// unset for a position that was left unsolved.
void AppendPosition(RowFormat format, std::optional<std::string_view> id,
                    const boxes::Position& position, std::string& out);
void AppendLabel(const RowLayout& layout, const boxes::Position& position,
                 const std::optional<PositionLabel>& label, std::string& out);

// Compares a row that was read back with what AppendPosition() and AppendLabel() would write.
RowState CheckRow(const RowLayout& layout, std::optional<std::string_view> id,
                  const boxes::Position& position, std::string_view row);

// `board` is as pegs::Shape::Format() writes it.
void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out);

}  // namespace pegbox::client
