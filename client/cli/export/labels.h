// The rows that `export` writes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/games/boxes/formats/position_list.h"

namespace pegbox::client {

enum class RowFormat { kCsv, kJsonLines };

struct PositionLabel {
  int margin;
  uint64_t best_moves;  // Bit 0 is edge 0.
};

// The first line of a file; empty for JSON Lines.
std::string PositionHeader(RowFormat format, bool with_id);
std::string BoardHeader(RowFormat format);

// A position's row is written in two halves. `id` is the user's own text, in UTF-8, and `label` is
// unset for a position that was left unsolved.
void AppendPosition(RowFormat format, std::optional<std::string_view> id,
                    const formats::PackedPosition& position, std::string& out);
void AppendLabel(RowFormat format, const std::optional<PositionLabel>& label, std::string& out);

// `board` is as pegs::Shape::Format() writes it.
void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out);

}  // namespace pegbox::client
