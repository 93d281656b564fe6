#include "server/base/text/csv_reader.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/scanner.h"

namespace pegbox::text {
namespace {

// libcsv grows its buffer for a field in steps of this size.
constexpr size_t kBufferStep = 1000;
constexpr size_t kUsualColumns = 8;

std::string_view FirstLine(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

struct Parsed {
  CsvRow row;
  bool ended = false;
};

void AddField(void* bytes, size_t size, void* parsed) {
  std::vector<std::string>& fields = static_cast<Parsed*>(parsed)->row.fields;
  if (fields.size() < kMaxCsvColumns) fields.emplace_back(static_cast<const char*>(bytes), size);
}

void EndRow(int /*line_end*/, void* parsed) { static_cast<Parsed*>(parsed)->ended = true; }

// Gives libcsv one line after another, until a row ends. Nothing if its quotes do not fit.
std::optional<CsvRow> Parse(std::string_view text, char separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | CSV_STRICT);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, kBufferStep);

  Parsed parsed;
  parsed.row.fields.reserve(kUsualColumns);
  const auto feed = [&](std::string_view bytes) {
    return csv_parse(&parser, bytes.data(), bytes.size(), AddField, EndRow, &parsed) ==
           bytes.size();
  };
  size_t used = 0;
  while (!parsed.ended && used < text.size()) {
    const std::string_view line = FirstLine(text.substr(used));
    if (!feed(line) || (!line.ends_with('\n') && !feed("\n"))) return std::nullopt;
    used += line.size();
  }
  if (!parsed.ended) return std::nullopt;
  parsed.row.text = text.substr(0, used);
  return std::move(parsed.row);
}

}  // namespace

CsvRow FirstCsvRow(std::string_view text, char separator) {
  if (auto row = Parse(text, separator)) return std::move(*row);
  // People who type a table leave quotes unescaped, as in `5" board` and `"Best" game`. Such a row
  // may take only one line, or a stray quote would swallow the rows below it.
  const std::string_view line = FirstLine(text);
  if (auto fields = SplitTypedRow(line, separator)) {
    return {std::move(*fields), line};
  }
  throw InvalidArgument("a quote is not closed in {}", Quote(line.substr(0, line.find('\n'))));
}

// libcsv cannot do this: in `"a" b,c` it takes the quotation to go on past the comma.
std::optional<std::vector<std::string>> SplitTypedRow(std::string_view row, char separator) {
  std::vector<std::string> fields;
  for (bool has_more = true; has_more && fields.size() < kMaxCsvColumns;) {
    std::string& field = fields.emplace_back();
    row.remove_prefix(std::min(row.find_first_not_of(' '), row.size()));
    // Two quotes inside a quotation end it and begin the next, with one quote kept between them.
    for (bool is_first = true; row.starts_with('"'); is_first = false) {
      const size_t close = row.find('"', 1);
      if (close == std::string_view::npos) return std::nullopt;
      field.append(is_first ? "" : "\"").append(row.substr(1, close - 1));
      row.remove_prefix(close + 1);
    }
    const std::string_view rest = row.substr(0, row.find(separator));
    field += rest.substr(0, rest.find_last_not_of(" \t\n") + 1);
    has_more = rest.size() < row.size();
    row.remove_prefix(std::min(rest.size() + 1, row.size()));
  }
  return fields;
}

}  // namespace pegbox::text
