// A shape's drawing as a person types it in a file.
#pragma once

#include <string>
#include <string_view>

#include "server/games/pegs/rules/shape.h"

namespace pegbox::formats {

// The drawing that pegs::Shape::Drawn() takes, with each row on the line that it had. `text` is
// what text::Decode() gives. Spaces that only spread the cells out, as in "# # #" on the square
// lattice, are removed. Throws an Error of kInvalidArgument, naming the line, where the layout
// could mean two shapes. If spaced rows do not line up, the spaces are gaps, and `notice` gets a
// sentence that says so.
std::string ReadShapeFile(std::string_view text, pegs::Lattice lattice,
                          std::string* notice = nullptr);

}  // namespace pegbox::formats
