#include "client/cli/export/labels.h"

#include <fmt/compile.h>

#include <array>
#include <iterator>

#include "client/cli/export/id_field.h"

namespace pegbox::client {
namespace {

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

void AppendPosition(RowFormat format, std::optional<std::string_view> id,
                    const formats::PackedPosition& position, std::string& out) {
  std::array<char, formats::kMaxMaskEdges> bits;
  const int edges = boxes::Grid(position.rows, position.columns).edge_count();
  for (int edge = 0; edge < edges; ++edge) {
    bits[edge] = static_cast<char>('0' + (position.drawn >> edge & 1));
  }
  const std::string_view drawn(bits.data(), edges);
  const auto end = std::back_inserter(out);

  if (format == RowFormat::kCsv) {
    if (id) {
      AppendCsvId(*id, out);
      out += ',';
    }
    fmt::format_to(end, FMT_COMPILE("{},{},{},{},"), position.rows, position.columns,
                   Name(position.rules), drawn);
    return;
  }
  out += '{';
  if (id) {
    out += "\"id\":";
    AppendJsonId(*id, out);
    out += ',';
  }
  fmt::format_to(end, FMT_COMPILE(R"("rows":{},"columns":{},"rules":"{}","drawn":"{}",)"),
                 position.rows, position.columns, Name(position.rules), drawn);
}

void AppendLabel(RowFormat format, const std::optional<PositionLabel>& label, std::string& out) {
  const auto end = std::back_inserter(out);
  if (format == RowFormat::kCsv) {
    if (!label) {
      out += "false,,\n";
      return;
    }
    fmt::format_to(end, FMT_COMPILE("true,{},"), label->margin);
    AppendEdges(label->best_moves, ' ', out);
    out += '\n';
    return;
  }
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

}  // namespace pegbox::client
