#include "server/base/text/csv_reader.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"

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
std::optional<CsvRow> Parse(std::string_view text, char separator, char quote, bool strict) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (strict ? CSV_STRICT : 0));
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_quote(&parser, quote);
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
  if (auto row = Parse(text, separator, '"', /*strict=*/true)) return std::move(*row);
  // People who type a table leave quotes unescaped, as in `5" board` and `"Best" game`. Such a row
  // may take only one line, or a stray quote would swallow the rows below it.
  const std::string_view line = FirstLine(text);
  if (auto row = Parse(line, separator, '"', /*strict=*/false)) return std::move(*row);
  auto unquoted = Parse(line, separator, '\0', /*strict=*/false);
  const auto has_paired_quotes = [](const std::string& field) {
    return std::ranges::count(field, '"') % 2 == 0;
  };
  if (unquoted && std::ranges::all_of(unquoted->fields, has_paired_quotes)) {
    return std::move(*unquoted);
  }
  throw InvalidArgument("a quote is not closed at the end of its field in {}",
                        Quote(line.substr(0, line.find('\n'))));
}

}  // namespace pegbox::text
