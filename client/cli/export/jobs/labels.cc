#include "client/cli/export/jobs/labels.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "server/base/text/csv_guard.h"
#include "server/base/text/csv_reader.h"
#include "server/base/text/json.h"
#include "server/base/text/scanner.h"
#include "server/games/boxes/formats/game_record.h"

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

std::string EdgeOr(std::optional<boxes::Edge> edge, const char* none) {
  return edge ? std::to_string(Index(*edge)) : none;
}

// The fields of --estimates, after a comma. A solved row's estimate is its margin.
std::string EstimateFields(RowFormat format, const std::optional<PositionLabel>& label,
                           EstimatedLabel estimate) {
  if (label) estimate = {label->margin, label->margin, static_cast<float>(label->margin)};
  const auto [lowest, highest, margin, move] = estimate;
  // Adding zero turns -0.00 into 0.00.
  const float rounded = std::round(100 * margin) / 100 + 0.0F;
  if (format == RowFormat::kCsv)
    return fmt::format(",{},{},{:.2f},{}", lowest, highest, rounded, EdgeOr(move, ""));
  return fmt::format(
      R"(,"lowest_margin":{},"highest_margin":{},"estimated_margin":{:.2f},"estimated_best_move":{})",
      lowest, highest, rounded, EdgeOr(move, "null"));
}

void AppendCsvLabel(int move_columns, std::string_view estimates, const boxes::Position& position,
                    const std::optional<PositionLabel>& label, std::string& out) {
  if (label) {
    fmt::format_to(std::back_inserter(out), FMT_COMPILE("true,{},"), label->margin);
    AppendEdges(label->best_moves, ' ', out);
  } else {
    out += "false,,";
  }
  out += estimates;
  if (move_columns > 0) {
    out += ',';
    // NumPy would read an empty field as -1, which is a margin.
    AppendMoveMargins(position, label.value_or(PositionLabel()).move_margins, move_columns, "nan",
                      out);
  }
  out += '\n';
}

void AppendJsonLabel(bool with_moves, std::string_view estimates, const boxes::Position& position,
                     const std::optional<PositionLabel>& label, std::string& out) {
  if (!label) {
    out += R"("solved":false,"margin":null,"best_moves":null)";
    out += estimates;
    out += with_moves ? ",\"move_values\":null}\n" : "}\n";
    return;
  }
  fmt::format_to(std::back_inserter(out),
                 FMT_COMPILE(R"("solved":true,"margin":{},"best_moves":[)"), label->margin);
  AppendEdges(label->best_moves, ',', out);
  out += ']';
  out += estimates;
  if (with_moves) {
    out += R"(,"move_values":[)";
    AppendMoveMargins(position, label->move_margins, position.grid.edge_count(), "null", out);
    out += ']';
  }
  out += "}\n";
}

// A row's fields by their names. One that is null or empty is left out.
text::JsonRow FieldsOf(const RowLayout& layout, std::string_view row) {
  text::JsonRow fields;
  if (layout.format == RowFormat::kJsonLines) {
    text::ReadJsonLines(row, [&](text::JsonRow& read) { fields = std::move(read); });
    return fields;
  }
  const std::string header = PositionHeader({RowFormat::kCsv, 0, layout.with_plies}, false);
  const std::vector<std::string> names = text::FirstCsvRow(header, ',').fields;
  const std::vector<std::string> values = text::FirstCsvRow(row, ',').fields;
  for (size_t i = 0; i < std::min(names.size(), values.size()); ++i) {
    if (!values[i].empty()) fields[names[i]] = values[i];
  }
  return fields;
}

}  // namespace

std::string PositionHeader(const RowLayout& layout, bool with_id) {
  if (layout.format == RowFormat::kJsonLines) return "";
  std::string header = with_id ? "id," : "";
  header += "rows,columns,rules,drawn,";
  if (layout.with_plies) header += "game,first_score,second_score,to_move,move,";
  header += "solved,margin,best_moves";
  if (layout.with_estimates)
    header += ",lowest_margin,highest_margin,estimated_margin,estimated_best_move";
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

void AppendPly(RowFormat format, const Ply& ply, std::string& out) {
  const auto [first, second] = ply.game.scores();
  const std::string_view mover = formats::Name(ply.game.to_move());
  out +=
      format == RowFormat::kCsv
          ? fmt::format("{},{},{},{},{},", ply.game_number, first, second, mover,
                        EdgeOr(ply.move, ""))
          : fmt::format(R"("game":{},"first_score":{},"second_score":{},"to_move":"{}","move":{},)",
                        ply.game_number, first, second, mover, EdgeOr(ply.move, "null"));
}

void AppendLabel(const RowLayout& layout, const boxes::Position& position,
                 const std::optional<PositionLabel>& label, std::string& out,
                 const EstimatedLabel& estimate) {
  const std::string estimates =
      layout.with_estimates ? EstimateFields(layout.format, label, estimate) : "";
  if (layout.format == RowFormat::kCsv)
    return AppendCsvLabel(layout.move_columns, estimates, position, label, out);
  AppendJsonLabel(layout.move_columns > 0, estimates, position, label, out);
}

std::optional<Ply> ReadPly(const RowLayout& layout, const boxes::Position& empty,
                           std::string_view row) try {
  text::JsonRow fields = FieldsOf(layout, row);
  const std::string& bits = fields["drawn"];
  boxes::Start start = {.drawn = {}, .ignore_closed_boxes = !layout.with_plies};
  if (std::ssize(bits) != empty.grid.edge_count()) return std::nullopt;
  for (const boxes::Edge edge : empty.grid.edges()) {
    if (bits[Index(edge)] == '1') start.drawn.Add(edge);
  }
  std::optional<boxes::Edge> move;
  if (layout.with_plies) {
    start.first_score = text::ParseNumber(fields["first_score"], "a score");
    start.second_score = text::ParseNumber(fields["second_score"], "a score");
    if (fields["to_move"] == "second") start.to_move = boxes::Player::kSecond;
    if (fields.contains("move"))
      move = empty.grid.EdgeNumbered(text::ParseNumber(fields["move"], "an edge"));
  }
  if (move && start.drawn.Contains(*move)) return std::nullopt;
  return Ply{0, boxes::Game(empty.grid, empty.rules, start), move};
} catch (const Error&) {
  return std::nullopt;
}

RowState CheckRow(const RowLayout& layout, std::optional<std::string_view> id,
                  const boxes::Position& position, std::string_view row,
                  const std::optional<Ply>& ply) {
  const bool is_csv = layout.format == RowFormat::kCsv;
  std::string expected;
  AppendPosition(layout.format, id, position, expected);
  if (ply) AppendPly(layout.format, *ply, expected);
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
  // Every row has the same fields.
  const char field_mark = is_csv ? ',' : ':';
  if (std::ranges::count(label, field_mark) != std::ranges::count(expected, field_mark))
    return RowState::kOtherExport;
  if (label.starts_with(is_csv ? "true," : R"("solved":true,)")) return RowState::kSolved;
  const bool is_estimated =
      layout.with_estimates && label.starts_with(is_csv ? "false," : R"("solved":false,)");
  return is_estimated ? RowState::kUnsolved : RowState::kOtherExport;
}

void AppendBoardRow(RowFormat format, std::string_view board, int score, std::string& out) {
  // In quotes, since many readers of CSV can take a leading '#' for a comment.
  out += format == RowFormat::kCsv
             ? fmt::format("\"{}\",{}\n", board, score)
             : fmt::format("{{\"board\":\"{}\",\"score\":{}}}\n", board, score);
}

}  // namespace pegbox::client
