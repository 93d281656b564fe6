// Many positions of Dots and Boxes, for `export`: a 0/1 string a line, JSON Lines, or a table such
// as
//
//   id,rows,columns,drawn        with tabs, commas or semicolons. Only `drawn` is required; `rules`
//   corner,1,2,1010100           is read too, and other columns are ignored.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/text/decode.h"
#include "server/games/boxes/formats/saved_game.h"

namespace pegbox::formats {

// The edges of a grid that fit in a mask.
inline constexpr int kMaxMaskEdges = 64;

// Positions on any grids, kept small since there may be millions.
class PackedPositions {
 public:
  void Add(const boxes::Position& position);

  size_t size() const { return packed_.size(); }
  boxes::Position operator[](size_t index) const;

 private:
  struct Packed {
    uint64_t drawn;  // A mask or, where that is too small, an index into `wide_`.
    uint8_t rows;
    uint8_t columns;
    boxes::Rules rules;
  };

  std::vector<Packed> packed_;
  std::vector<boxes::EdgeSet> wide_;
};

struct PositionList {
  PackedPositions positions;
  std::vector<std::string> ids = {};  // One for each position, or none. Copied exactly.
  // The list is an export's own CSV, so its ids still need text::Unguard().
  bool ids_are_guarded = false;
};

// For both, `text` is what text::Decode() gives.
bool IsPositionList(std::string_view text);

// The rules are classic unless the options or a column name others. Throws an Error of
// kInvalidArgument that names the line. With the `line_ends` from text::Decode(), an id keeps the
// line breaks that it had in the file.
PositionList ReadPositionList(std::string_view text, const GameOptions& options,
                              std::span<const text::LineEnd> line_ends = {});

}  // namespace pegbox::formats
