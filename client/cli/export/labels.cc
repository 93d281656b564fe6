#include "client/cli/export/labels.h"

#include <fmt/compile.h>

#include <array>
#include <iterator>

#include "server/base/text/scanner.h"

namespace pegbox::formats {
namespace {

// A spreadsheet runs a field that starts like a formula, unless an apostrophe goes first.
std::string CsvField(std::string_view text) {
  const bool formula =
      text.find_first_of("=+-@") == 0 && !text::HasOnly(text.substr(1), "0123456789");
  if (!formula && text.find_first_of(",;\t\"") == std::string_view::npos) return std::string(text);
  std::string field = formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string JsonString(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    const bool plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\';
    json += plain ? std::string(1, c) : fmt::format("\\u{:04x}", static_cast<int>(c));
  }
  return json + '"';
}

void AppendEdges(uint64_t mask, char separator, std::string& out) {
  for (; mask != 0; mask &= mask - 1) {
    out += fmt::format_int(std::countr_zero(mask)).c_str();
    if (!std::has_single_bit(mask)) out += separator;
  }
}

}  // namespace

std::string PositionHeader(RowFormat format, bool with_id) {
  if (format == RowFormat::kJsonLines) return "";
  return fmt::format("{}rows,columns,rules,drawn,solved,margin,best_moves\n", with_id ? "id," : "");
}

std::string BoardHeader(RowFormat format) {
  return format == RowFormat::kJsonLines ? "" : "board,score\n";
}

void AppendPositionRow(RowFormat format, std::optional<std::string_view> id,
                       const PackedPosition& position, const std::optional<PositionLabel>& label,
                       std::string& out) {
  std::array<char, kMaxMaskEdges> bits;
  const int edges = boxes::Grid(position.rows, position.columns).edge_count();
  for (int edge = 0; edge < edges; ++edge) {
    bits[edge] = static_cast<char>('0' + (position.drawn >> edge & 1));
  }
  const std::string_view drawn(bits.data(), edges);
  const auto end = std::back_inserter(out);

  if (format == RowFormat::kCsv) {
    if (id) out += CsvField(*id) + ',';
    fmt::format_to(end, FMT_COMPILE("{},{},{},{},{},"), position.rows, position.columns,
                   Name(position.rules), drawn, label.has_value());
    if (label) out += fmt::format_int(label->margin).c_str();
    out += ',';
    if (label) AppendEdges(label->best_moves, ' ', out);
    out += '\n';
    return;
  }
  out += id ? "{\"id\":" + JsonString(*id) + ',' : "{";
  fmt::format_to(end, FMT_COMPILE(R"("rows":{},"columns":{},"rules":"{}","drawn":"{}",)"),
                 position.rows, position.columns, Name(position.rules), drawn);
  if (!label) {
    out += "\"solved\":false,\"margin\":null,\"best_moves\":null}\n";
    return;
  }
  fmt::format_to(end, FMT_COMPILE(R"("solved":true,"margin":{},"best_moves":[)"), label->margin);
  AppendEdges(label->best_moves, ',', out);
  out += "]}\n";
}

void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out) {
  // In quotes, since many readers of CSV can take a leading '#' for a comment.
  out += format == RowFormat::kCsv
             ? fmt::format("\"{}\",{}\n", board, score)
             : fmt::format("{{\"board\":\"{}\",\"score\":{}}}\n", board, score);
}

}  // namespace pegbox::formats
