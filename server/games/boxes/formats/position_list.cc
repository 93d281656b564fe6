#include "server/games/boxes/formats/position_list.h"

#include <algorithm>
#include <array>

#include "server/base/quote.h"
#include "server/base/text/csv_reader.h"
#include "server/base/text/decimal.h"
#include "server/base/text/decode.h"
#include "server/base/text/json.h"
#include "server/base/text/look_alikes.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

constexpr int kMaxLinesAboveHeader = 10;
constexpr size_t kMaxHeaderBytes = size_t{1} << 20;

using Fields = std::vector<std::string>;

constexpr std::array<char, 3> kFieldSeparators = {',', '\t', ';'};

// For every field but an id.
std::string Folded(std::string_view field) {
  return std::string(text::Trim(text::FoldedText(field).view()));
}

bool IsBlank(std::string_view field) { return text::Trim(text::FoldedText(field).view()).empty(); }

// Chinese and Japanese keyboards type a full-width comma. It parts the fields of a row that has
// fewer than `needed` without it, and is otherwise a part of its field, such as an id.
Fields FieldsOf(text::CsvRow row, char separator, size_t needed) {
  if (row.fields.size() >= needed || text::IsAscii(row.text)) return std::move(row.fields);
  constexpr std::string_view kFullWidthComma = "，";
  std::string text(row.text);
  for (size_t at = 0; (at = text.find(kFullWidthComma, at)) != std::string::npos;) {
    text.replace(at, kFullWidthComma.size(), 1, separator);
  }
  return text::FirstCsvRow(text, separator).fields;
}

// A table's layout: the index of each column that is read, if it has that column.
struct Header {
  using Column = std::optional<size_t>;

  explicit Header(const Fields& names, char field_separator = ',') : separator(field_separator) {
    for (size_t index = names.size(); index-- > 0;) {
      const std::string name = text::Lower(Folded(names[index]));
      if (name == "best_moves") is_export = true;
      if (name == "id") id = index;
      if (name == "rows") rows = index;
      if (name == "columns") columns = index;
      if (name == "rules") rules = index;
      if (name == "drawn") drawn = index;
    }
  }

  // How many fields a row needs to reach them all.
  size_t width() const { return std::max({id, rows, columns, rules, drawn}).value_or(0) + 1; }

  char separator;
  bool is_export = false;
  Column id, rows, columns, rules, drawn;
};

// Leaves the scanner after the header, if there is one.
std::optional<Header> FindHeader(text::Scanner& scanner) {
  text::Scanner ahead = scanner;
  for (int above = 0; above <= kMaxLinesAboveHeader;) {
    const auto line = ahead.IndentedLine();
    // Positions above a header would be lost with the title.
    if (!line || IsBitString(*line)) break;
    if (IsBlank(*line)) continue;
    ++above;
    const std::string_view rest = scanner.rest().substr(line->data() - scanner.rest().data());
    for (const char separator : kFieldSeparators) {
      // A title above the header need not be a row.
      const auto row =
          IfLegal([&] { return text::FirstCsvRow(rest.substr(0, kMaxHeaderBytes), separator); });
      if (!row) continue;
      const auto names = IfLegal([&] { return FieldsOf(*row, separator, text::kMaxCsvColumns); });
      const Header header(names.value_or(row->fields), separator);
      if (!header.drawn) continue;
      scanner.SkipTo(rest.substr(row->text.size()));
      return header;
    }
  }
  return std::nullopt;
}

// Gives the line breaks in a row's id the bytes that they had. `line_ends` starts with the end of
// the row's first line.
void RestoreLineBreaks(Fields& fields, std::span<const text::LineEnd> line_ends,
                       Header::Column id) {
  if (!id || *id >= fields.size() || fields[*id].find('\n') == std::string::npos) return;
  size_t line = 0;
  for (size_t column = 0; column < *id; ++column) line += std::ranges::count(fields[column], '\n');
  std::string restored;
  for (const char c : fields[*id]) {
    restored += c == '\n' ? text::Bytes(line_ends[line++]) : std::string_view(&c, 1);
  }
  fields[*id] = std::move(restored);
}

// Where the separator is not a comma, a spreadsheet may write a decimal comma.
int64_t ParseSide(const Fields& row, Header::Column column, std::string_view what) {
  if (!column) return text::ParseNumber(std::nullopt, what);
  const std::string field = Folded(row[*column]);
  std::string decimal = field;
  std::ranges::replace(decimal, ',', '.');
  const std::optional<double> side = text::ParseWholeDecimal(decimal);
  if (side >= 0 && side <= boxes::kMaxEdges) return static_cast<int64_t>(*side);
  return text::ParseNumber(field, what);
}

// Undoes what a spreadsheet did to a 0/1 string that it took for a number, where that is safe. A
// number keeps 15 digits, and a known size shows whether leading zeros were lost.
std::string_view BitsOfField(std::string_view bits, bool size_is_known) {
  constexpr size_t kExactDigits = 15;
  const size_t digits =
      std::ranges::find_if(bits, [](char c) { return c != '0' && c != '1'; }) - bits.begin();
  const std::string_view rest = bits.substr(digits);
  if (size_is_known && digits <= kExactDigits && (rest == ".0" || rest == ".00"))
    return bits.substr(0, digits);
  if (rest.find_first_of(".eE") == std::string_view::npos || !text::ParseWholeDecimal(bits))
    return bits;
  throw InvalidArgument(
      "expected a 0 or 1 for each edge, but found {}: a spreadsheet took them for a number, which "
      "loses digits; keep the column \"drawn\" as text",
      Quote(bits));
}

class PositionListReader {
 public:
  explicit PositionListReader(const GameOptions& options)
      : options_(options), grid_(options.grid) {}

  void AddBits(std::string_view bits) { Add(bits, std::nullopt, std::nullopt); }

  void AddRow(const Header& header, Fields fields) {
    if (std::ranges::all_of(fields, IsBlank)) return;
    fields.resize(header.width());

    std::optional<boxes::Grid> grid;
    if (header.rows || header.columns) {
      const int64_t rows = ParseSide(fields, header.rows, "a number under \"rows\"");
      grid = boxes::Grid(rows, ParseSide(fields, header.columns, "a number under \"columns\""));
    }
    std::optional<boxes::Rules> rules;
    if (header.rules) rules = ParseRules(text::Lower(Folded(fields[*header.rules])));
    const std::string bits = Folded(fields[header.drawn.value_or(0)]);
    if (bits.empty()) throw InvalidArgument("the row has nothing under \"drawn\"");
    Add(BitsOfField(bits, grid || options_.grid), grid, rules);
    if (header.id) {
      std::string& id = fields[*header.id];
      if (!text::IsUtf8(id)) {
        throw InvalidArgument("the id {} is not UTF-8; save the table as UTF-8", Quote(id));
      }
      list_.ids.push_back(std::move(id));
      list_.ids_are_guarded = header.is_export;
    }
  }

  void AddJsonRow(text::JsonRow& row) {
    Fields names;
    Fields fields;
    for (const char* const name : {"id", "rows", "columns", "rules", "drawn"}) {
      if (!row.contains(name)) continue;
      names.emplace_back(name);
      fields.push_back(std::move(row[name]));
    }
    const Header header(names);
    if (!header.drawn) throw InvalidArgument("the row has nothing under \"drawn\"");
    if (list_.positions.size() > 0 && header.id.has_value() == list_.ids.empty()) {
      throw InvalidArgument("either every row has an id, or none has");
    }
    AddRow(header, std::move(fields));
  }

  PositionList Finish() { return std::move(list_); }

 private:
  void Add(std::string_view bits, const std::optional<boxes::Grid>& grid,
           std::optional<boxes::Rules> rules) {
    CheckAgreement(grid, rules, options_);
    boxes::Position position = ReadBitString(bits, grid ? grid : grid_);
    position.rules = rules.value_or(options_.rules.value_or(position.rules));
    grid_ = position.grid;
    list_.positions.Add(position);
  }

  const GameOptions& options_;
  // Rows that state no size keep the first one's, so that a string cut short is not another grid.
  std::optional<boxes::Grid> grid_;
  PositionList list_;
};

}  // namespace

void PackedPositions::Add(const boxes::Position& position) {
  const boxes::Grid& grid = position.grid;
  const bool is_wide = grid.edge_count() > kMaxMaskEdges;
  packed_.push_back({is_wide ? wide_.size() : position.drawn.mask(),
                     static_cast<uint8_t>(grid.rows()), static_cast<uint8_t>(grid.columns()),
                     position.rules});
  if (is_wide) wide_.push_back(position.drawn);
}

boxes::Position PackedPositions::operator[](size_t index) const {
  const auto [drawn, rows, columns, rules] = packed_[index];
  const boxes::Grid grid(rows, columns);
  return {grid, rules,
          grid.edge_count() > kMaxMaskEdges ? wide_[drawn] : boxes::EdgeSet::FromMask(drawn)};
}

bool IsPositionList(std::string_view text) {
  text::Scanner scanner(text);
  return text::IsJsonLines(text, "drawn") || FindHeader(scanner) ||
         IsBitString(text::FoldedText(text).view());
}

PositionList ReadPositionList(std::string_view text, const GameOptions& options,
                              std::span<const text::LineEnd> line_ends) {
  PositionListReader reader(options);
  if (text::IsJsonLines(text, "drawn")) {
    text::ReadJsonLines(text, [&](text::JsonRow& row) { reader.AddJsonRow(row); });
    return reader.Finish();
  }
  text::Scanner scanner(text);
  const std::optional<Header> header = FindHeader(scanner);
  if (!header) {
    const text::FoldedText folded(text);
    text::Scanner lines(folded.view());
    lines.NamingTheLine([&] {
      while (const auto line = lines.Line()) reader.AddBits(*line);
    });
    return reader.Finish();
  }
  while (!scanner.rest().empty()) {
    try {
      text::CsvRow row = text::FirstCsvRow(scanner.rest(), header->separator);
      const std::string_view rest = scanner.rest().substr(row.text.size());
      Fields fields = FieldsOf(std::move(row), header->separator, header->width());
      if (!line_ends.empty())
        RestoreLineBreaks(fields, line_ends.subspan(scanner.next_line() - 1), header->id);
      reader.AddRow(*header, std::move(fields));
      scanner.SkipTo(rest);
    } catch (const Error& error) {
      throw error.At(fmt::format("line {}", scanner.next_line()));
    }
  }
  return reader.Finish();
}

}  // namespace pegbox::formats
