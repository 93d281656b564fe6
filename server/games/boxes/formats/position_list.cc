#include "server/games/boxes/formats/position_list.h"

#include <algorithm>
#include <cctype>

#include "server/base/quote.h"
#include "server/base/text/clean.h"
#include "server/games/boxes/formats/game_readers.h"

namespace pegbox::formats {
namespace {

constexpr int kMaxLinesAboveHeader = 10;
constexpr size_t kMaxColumns = 1000;

using Fields = std::vector<std::string>;

// A field may be in double quotes, within which "" is one quote. Nothing if a quote is left open.
std::optional<Fields> Split(std::string_view line, char separator) {
  Fields fields(1);
  bool quoted = false;
  for (size_t i = 0; i < line.size() && fields.size() <= kMaxColumns; ++i) {
    if (quoted && line.substr(i).starts_with("\"\"")) {
      fields.back() += line[i++];
    } else if (line[i] == '"' && (quoted || text::Trim(fields.back()).empty())) {
      quoted = !quoted;
    } else if (line[i] == separator && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += line[i];
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& field : fields) field = std::string(text::Trim(field));
  return fields;
}

std::string Lower(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

struct Header {
  char separator;
  Fields names;

  // Nothing if there is no such column. Empty if the row stops short of it.
  std::optional<std::string_view> Get(const Fields& row, std::string_view name) const {
    const size_t column = std::ranges::find(names, name) - names.begin();
    if (column == names.size()) return std::nullopt;
    if (column >= row.size()) return "";
    return row[column];
  }
};

// Leaves the scanner after the header, if there is one.
std::optional<Header> FindHeader(text::Scanner& scanner) {
  text::Scanner ahead = scanner;
  for (int above = 0; above <= kMaxLinesAboveHeader; ++above) {
    const std::string line = Lower(std::string(ahead.IndentedLine().value_or("")));
    for (const char separator : {',', '\t', ';'}) {
      const Fields names = Split(line, separator).value_or(Fields());
      if (std::ranges::find(names, "drawn") == names.end()) continue;
      scanner = ahead;
      return Header{separator, names};
    }
  }
  return std::nullopt;
}

class Reader {
 public:
  explicit Reader(const GameOptions& options) : options_(options), grid_(options.grid) {}

  void AddBits(std::string_view bits) { Add(bits, std::nullopt, std::nullopt); }

  void AddRow(const Header& header, std::string_view line) {
    const std::optional<Fields> row = Split(line, header.separator);
    if (!row) throw InvalidArgument("a quote is not closed in {}", Quote(line));
    if (std::ranges::all_of(*row, &std::string::empty)) return;
    std::optional<boxes::Grid> grid;
    if (header.Get(*row, "rows") || header.Get(*row, "columns")) {
      grid =
          boxes::Grid(text::ParseNumber(header.Get(*row, "rows"), "a number under \"rows\""),
                      text::ParseNumber(header.Get(*row, "columns"), "a number under \"columns\""));
    }
    const auto rules = header.Get(*row, "rules");
    Add(header.Get(*row, "drawn").value_or(""), grid,
        rules ? std::optional(ParseRules(Lower(std::string(*rules)))) : std::nullopt);
    if (const auto id = header.Get(*row, "id")) {
      if (!text::IsUtf8(*id)) throw InvalidArgument("the id {} is not UTF-8", Quote(*id));
      list_.ids.emplace_back(*id);
    }
  }

  PositionList Finish() { return std::move(list_); }

 private:
  void Add(std::string_view bits, const std::optional<boxes::Grid>& grid,
           std::optional<boxes::Rules> rules) {
    if (grid && options_.grid && grid != options_.grid) {
      throw InvalidArgument("the grid is {}, but --size says {}", grid->Name(),
                            options_.grid->Name());
    }
    if (rules && options_.rules && rules != options_.rules) {
      throw InvalidArgument("the rules are {}, but --rules says {}", Name(*rules),
                            Name(*options_.rules));
    }
    boxes::Position position = ReadBitString(bits, grid ? grid : grid_);
    position.rules = rules.value_or(options_.rules.value_or(position.rules));
    grid_ = position.grid;
    list_.positions.push_back(Pack(position));
  }

  const GameOptions& options_;
  // Rows that state no size keep the first one's, so that a string cut short is not another grid.
  std::optional<boxes::Grid> grid_;
  PositionList list_;
};

}  // namespace

PackedPosition Pack(const boxes::Position& position) {
  const boxes::Grid& grid = position.grid;
  if (grid.edge_count() > kMaxMaskEdges) {
    throw InvalidArgument("a {} grid has {} edges, and export takes at most {}", grid.Name(),
                          grid.edge_count(), kMaxMaskEdges);
  }
  return {position.drawn.mask(), static_cast<uint8_t>(grid.rows()),
          static_cast<uint8_t>(grid.columns()), position.rules};
}

bool IsPositionList(std::string_view text) {
  text::Scanner scanner(text);
  return IsBitString(text) || FindHeader(scanner);
}

PositionList ReadPositionList(std::string_view text, const GameOptions& options) {
  text::Scanner scanner(text);
  const std::optional<Header> header = FindHeader(scanner);
  Reader reader(options);
  scanner.NamingTheLine([&] {
    while (const auto line = scanner.IndentedLine()) {
      header ? reader.AddRow(*header, *line) : reader.AddBits(text::Trim(*line));
    }
  });
  return reader.Finish();
}

}  // namespace pegbox::formats
