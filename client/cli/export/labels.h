// The rows that `export` writes, a line each.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/games/boxes/formats/position_list.h"

namespace pegbox::formats {

enum class RowFormat { kCsv, kJsonLines };

struct PositionLabel {
  int margin;
  uint64_t best_moves;  // Bit 0 is edge 0.
};

// The first line of a file; empty for JSON Lines.
std::string PositionHeader(RowFormat format, bool with_id);
std::string BoardHeader(RowFormat format);

// `label` is unset for a position that was left unsolved. `id` is the user's own text, in UTF-8.
void AppendPositionRow(RowFormat format, std::optional<std::string_view> id,
                       const PackedPosition& position, const std::optional<PositionLabel>& label,
                       std::string& out);

// `board` is as pegs::Shape::Format() writes it.
void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out);

}  // namespace pegbox::formats
