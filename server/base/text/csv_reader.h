// Reads CSV rows, with libcsv.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pegbox::text {

// A row's fields beyond this number are dropped.
inline constexpr size_t kMaxCsvColumns = 1000;

struct CsvRow {
  // A field in double quotes is kept exactly, with its spaces and line breaks, and "" in it is one
  // quote. Any other field loses the spaces around it. A blank line has no fields.
  std::vector<std::string> fields;
  // The prefix of the input that the row occupies, including its line end.
  std::string_view text;
};

// Parses the first row of `text`, which must have been through Decode() and not be empty. Throws an
// Error of kInvalidArgument if a quote is not closed.
CsvRow FirstCsvRow(std::string_view text, char separator);

// The fields of one row as a person types it, which need not be valid CSV. Only a quote at the
// start of a field opens a quotation, and text may follow the quote that closes it. Nothing if a
// quote is left open.
std::optional<std::vector<std::string>> SplitTypedRow(std::string_view row, char separator);

}  // namespace pegbox::text
