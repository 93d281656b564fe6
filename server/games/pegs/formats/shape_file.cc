#include "server/games/pegs/formats/shape_file.h"

#include "server/base/text/look_alikes.h"
#include "server/base/text/scanner.h"

namespace pegbox::formats {
namespace {

Error MayBeEmptyRow(int64_t line, std::string_view what) {
  return InvalidArgument(
      "line {}: {} could be only layout, or a row with no cells, which no jump crosses; delete it "
      "for layout, or write such a row as a line with only /",
      line, what);
}

std::string_view UpToLastTab(std::string_view row) { return row.substr(0, row.rfind('\t') + 1); }

}  // namespace

std::string ReadShapeFile(std::string_view text) {
  const std::string_view indent = UpToLastTab(text::Scanner(text).IndentedLine().value_or(""));
  std::string drawing;
  text::Scanner scanner(text);
  for (int64_t last = 0; const auto row = scanner.IndentedLine(); last = scanner.line()) {
    const int64_t line = scanner.line();
    if (last == 0) drawing.assign(line - 1, '\n');
    if (last > 0 && line > last + 1) throw MayBeEmptyRow(last + 1, "a blank line between rows");
    if (text::Trim(*row) != "/") {
      if (drawing.ends_with("/\n")) throw MayBeEmptyRow(last, "the / at its end");
      if (last > 0 && text::Trim(*row).starts_with('/'))
        throw MayBeEmptyRow(line, "the / at its start");
      if (UpToLastTab(*row) != indent || !text::Trim(indent).empty()) {
        throw InvalidArgument(
            "line {}: the shape depends on how wide a tab is; use spaces, or start every row with "
            "the same tabs",
            line);
      }
      drawing += row->substr(indent.size());
    }
    drawing += '\n';
  }
  return drawing;
}

std::string ReadShapeFile(std::string_view text, pegs::Lattice /*lattice*/) {
  return ReadShapeFile(text::FoldLookAlikes(text));
}

}  // namespace pegbox::formats
