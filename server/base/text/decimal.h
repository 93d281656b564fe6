// Whole numbers as spreadsheets and data tools write them.
#pragma once

#include <optional>
#include <string_view>

namespace pegbox::text {

// Parses an integer written like "12", "+12", "12.0", "1.2E+01" or "-1.200000e+01". Returns nothing
// for any other form, or for a fraction. The caller checks the range: a value beyond 2^53 is
// rounded.
std::optional<double> ParseWholeDecimal(std::string_view word);

}  // namespace pegbox::text
