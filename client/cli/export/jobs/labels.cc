#include "client/cli/export/jobs/labels.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "server/base/text/csv_guard.h"

namespace pegbox::client {
namespace {

void AppendNumber(int number, std::string& out) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

void AppendEdges(const boxes::EdgeSet& edges, char separator, std::string& out) {
  const size_t start = out.size();
  for (const boxes::Edge edge : edges) {
    if (out.size() > start) out += separator;
    AppendNumber(Index(edge), out);
  }
}

// A value for each of the first `count` edges, with commas between. Those with no margin get
// `none`.
void AppendMoveMargins(const boxes::Position& position, const std::vector<int>& margins, int count,
                       std::string_view none, std::string& out) {
  auto next = margins.begin();
  for (int edge = 0; edge < count; ++edge) {
    if (edge > 0) out += ',';
    if (next == margins.end() || position.drawn.Contains(static_cast<boxes::Edge>(edge))) {
      out += none;
    } else {
      AppendNumber(*next++, out);
    }
  }
}

void AppendCsvLabel(int move_columns, const boxes::Position& position,
                    const std::optional<PositionLabel>& label, std::string& out) {
  if (label) {
    fmt::format_to(std::back_inserter(out), FMT_COMPILE("true,{},"), label->margin);
    AppendEdges(label->best_moves, ' ', out);
  } else {
    out += "false,,";
  }
  if (move_columns > 0) {
    out += ',';
    // NumPy would read an empty field as -1, which is a margin.
    AppendMoveMargins(position, label.value_or(PositionLabel()).move_margins, move_columns, "nan",
                      out);
  }
  out += '\n';
}

void AppendJsonLabel(bool with_moves, const boxes::Position& position,
                     const std::optional<PositionLabel>& label, std::string& out) {
  if (!label) {
    out += R"("solved":false,"margin":null,"best_moves":null)";
    out += with_moves ? ",\"move_values\":null}\n" : "}\n";
    return;
  }
  fmt::format_to(std::back_inserter(out),
                 FMT_COMPILE(R"("solved":true,"margin":{},"best_moves":[)"), label->margin);
  AppendEdges(label->best_moves, ',', out);
  if (with_moves) {
    out += R"(],"move_values":[)";
    AppendMoveMargins(position, label->move_margins, position.grid.edge_count(), "null", out);
  }
  out += "]}\n";
}

}  // namespace

std::string PositionHeader(const RowLayout& layout, bool with_id) {
  if (layout.format == RowFormat::kJsonLines) return "";
  std::string header = with_id ? "id," : "";
  header += "rows,columns,rules,drawn,solved,margin,best_moves";
  for (int edge = 0; edge < layout.move_columns; ++edge) header += fmt::format(",edge_{}", edge);
  return header + '\n';
}

std::string BoardHeader(RowFormat format) {
  return format == RowFormat::kJsonLines ? "" : "board,score\n";
}

void AppendPosition(RowFormat format, std::optional<std::string_view> id,
                    const boxes::Position& position, std::string& out) {
  std::array<char, boxes::kMaxEdges> bits;
  const int edges = position.grid.edge_count();
  bits.fill('0');
  for (const boxes::Edge edge : position.drawn) bits[Index(edge)] = '1';
  const std::string_view drawn(bits.data(), edges);
  const auto end = std::back_inserter(out);

  if (format == RowFormat::kCsv) {
    if (id) {
      text::AppendCsvField(*id, out);
      out += ',';
    }
    fmt::format_to(end, FMT_COMPILE("{},{},{},{},"), position.grid.rows(), position.grid.columns(),
                   Name(position.rules), drawn);
    return;
  }
  out += '{';
  if (id) {
    out += "\"id\":";
    text::AppendJsonString(*id, out);
    out += ',';
  }
  fmt::format_to(end, FMT_COMPILE(R"("rows":{},"columns":{},"rules":"{}","drawn":"{}",)"),
                 position.grid.rows(), position.grid.columns(), Name(position.rules), drawn);
}

void AppendLabel(const RowLayout& layout, const boxes::Position& position,
                 const std::optional<PositionLabel>& label, std::string& out) {
  if (layout.format == RowFormat::kCsv)
    return AppendCsvLabel(layout.move_columns, position, label, out);
  AppendJsonLabel(layout.move_columns > 0, position, label, out);
}

RowState CheckRow(const RowLayout& layout, std::optional<std::string_view> id,
                  const boxes::Position& position, std::string_view row) {
  const bool is_csv = layout.format == RowFormat::kCsv;
  std::string expected;
  AppendPosition(layout.format, id, position, expected);
  if (!row.starts_with(expected)) {
    expected.clear();
    AppendPosition(layout.format, std::nullopt, position, expected);
    expected = fmt::format(",{}", std::string_view{expected}.substr(is_csv ? 0 : 1));
    return id && row.find(expected) != std::string_view::npos ? RowState::kOtherId
                                                              : RowState::kOtherExport;
  }
  const std::string_view label = row.substr(expected.size());
  expected.clear();
  AppendLabel(layout, position, std::nullopt, expected);
  if (label == expected) return RowState::kUnsolved;
  // A solved row has the same fields as an unsolved one.
  const char field_mark = is_csv ? ',' : ':';
  const bool is_solved =
      label.starts_with(is_csv ? "true," : R"("solved":true,)") &&
      std::ranges::count(label, field_mark) == std::ranges::count(expected, field_mark);
  return is_solved ? RowState::kSolved : RowState::kOtherExport;
}

void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out) {
  // In quotes, since many readers of CSV can take a leading '#' for a comment.
  out += format == RowFormat::kCsv
             ? fmt::format("\"{}\",{}\n", board, score)
             : fmt::format("{{\"board\":\"{}\",\"score\":{}}}\n", board, score);
}

}  // namespace pegbox::client
