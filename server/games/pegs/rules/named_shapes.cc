// The shapes that have names: Shape::Named(), Shape::Names() and Shape::Hex19().
#include <array>
#include <charconv>
#include <mutex>
#include <optional>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/games/pegs/rules/shape.h"

namespace pegbox::pegs {
namespace {

struct Fixed {
  std::string_view name;
  Lattice lattice;
  std::string_view drawing;
};

constexpr std::array<Fixed, 11> kFixed = {{
    {"hex19", Lattice::kHexagonal, "  . . ./ . . . ./. . . . ./ . . . ./  . . ."},
    {"triangle10", Lattice::kHexagonal, "   ./  . ./ . . ./. . . ."},
    {"triangle15", Lattice::kHexagonal, "    ./   . ./  . . ./ . . . ./. . . . ."},
    {"triangle21", Lattice::kHexagonal, "     ./    . ./   . . ./  . . . ./ . . . . ./. . . . . ."},
    {"english33", Lattice::kSquare, "  .../  .../......./......./......./  .../  ..."},
    {"french37", Lattice::kSquare, "  .../ ...../......./......./......./ ...../  ..."},
    {"diamond41", Lattice::kSquare,
     "    ./   .../  ...../ ......./........./ ......./  ...../   .../    ."},
    {"wiegleb45", Lattice::kSquare,
     "   .../   .../   .../........./........./........./   .../   .../   ..."},
    {"hex37", Lattice::kHexagonal,
     "   . . . ./  . . . . ./ . . . . . ./. . . . . . ./ . . . . . ./  . . . . ./   . . . ."},
    {"triangle28", Lattice::kHexagonal,
     "      ./     . ./    . . ./   . . . ./  . . . . ./ . . . . . ./. . . . . . ."},
    {"triangle36", Lattice::kHexagonal,
     "       ./      . ./     . . ./    . . . ./   . . . . ./  . . . . . ./ . . . . . . ./. . . . "
     ". . . ."},
}};

// A shape that is built when it is first asked for.
struct Slot {
  std::once_flag built;
  std::optional<Shape> shape;

  template <typename Build>
  const Shape& Get(Build build) {
    std::call_once(built, [&] { shape = build(); });
    return *shape;
  }
};

// Takes `prefix` and then a number off the front of `text`.
bool TakeNumber(std::string_view& text, std::string_view prefix, uint32_t& number) {
  if (!text.starts_with(prefix)) return false;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + prefix.size(), end, number);
  text = {rest, end};
  return error == std::errc();
}

std::string SquareDrawing(uint32_t rows, uint32_t columns) {
  std::string drawing;
  for (uint32_t row = 0; row < rows; ++row) drawing += std::string(columns, '.') + '/';
  return drawing;
}

Error UnknownShape(std::string_view name) {
  std::string known;
  for (const Fixed& fixed : kFixed) known += fmt::format("{}, ", fixed.name);
  return InvalidArgument("no shape is named {}; the names are {}and squareRxC, such as square4x5",
                         Quote(name), known);
}

}  // namespace

Shape Shape::Hex19() { return Named("hex19"); }

Shape Shape::Named(std::string_view name) {
  static std::array<Slot, kFixed.size()> fixed;
  for (size_t i = 0; i < kFixed.size(); ++i) {
    if (name != kFixed[i].name) continue;
    return fixed[i].Get([&] { return Shape(name, kFixed[i].lattice, kFixed[i].drawing); });
  }

  uint32_t rows = 0;
  uint32_t columns = 0;
  std::string_view rest = name;
  if (!TakeNumber(rest, "square", rows) || !TakeNumber(rest, "x", columns) || !rest.empty()) {
    throw UnknownShape(name);
  }
  const uint64_t cells = uint64_t{rows} * columns;
  if (cells < 1 || cells > kMaxCells) {
    throw InvalidArgument("{} has {} cells; a shape has 1 to {}", Quote(name), cells, kMaxCells);
  }
  static std::array<std::array<Slot, kMaxCells>, kMaxCells> squares;
  return squares[rows - 1][columns - 1].Get([&] {
    return Shape(fmt::format("square{}x{}", rows, columns), Lattice::kSquare,
                 SquareDrawing(rows, columns));
  });
}

std::vector<std::string> Shape::Names() {
  std::vector<std::string> names;
  names.reserve(kFixed.size() + 1);
  for (const Fixed& fixed : kFixed) names.emplace_back(fixed.name);
  names.emplace_back("squareRxC");
  return names;
}

}  // namespace pegbox::pegs
