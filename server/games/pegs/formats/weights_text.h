// Weights as text.
#pragma once

#include <string_view>

#include "server/games/pegs/rules/weights.h"

namespace pegbox::pegs {

// Reads a list as people type or save it (see text::Clean): whole numbers in reading order, with
// spaces, commas, semicolons, slashes or line ends between them, and perhaps a title line first.
// A number may be written as a spreadsheet does, such as "7.0" or "1.2E+01".
// A line that starts with "# " is a comment.
// Throws an Error of kInvalidArgument that names the line, also where the text could mean two
// things, as "1,000" could, or has an empty cell inside a row, as "1,,2" has.
Weights ParseWeights(std::string_view text);

}  // namespace pegbox::pegs
