#include "client/pictures/canvas.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace pegbox::pictures {
namespace {

constexpr int kTerminalWidth = 80;
constexpr int kPanelGap = 4;

// In the order of Ink.
constexpr std::array<std::string_view, 6> kEscapes = {
    "\x1b[0m", "\x1b[0;2m", "\x1b[0;1;34m", "\x1b[0;1;31m", "\x1b[0;1;32m", "\x1b[0;1;33m"};

std::string_view Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

int Canvas::width() const {
  size_t widest = 0;
  for (const auto& row : rows_) widest = std::max(widest, row.size());
  return static_cast<int>(widest);
}

void Canvas::Put(int row, int column, std::string_view text, Ink ink) {
  if (row >= height()) rows_.resize(row + 1);
  std::vector<Character>& line = rows_[row];
  line.resize(std::max(line.size(), column + text.size()));
  for (const char symbol : text) line[column++] = {symbol, ink};
}

void Canvas::PutRight(int row, int column, std::string_view text, Ink ink) {
  Put(row, column + 1 - static_cast<int>(text.size()), text, ink);
}

void Canvas::Paste(int row, int column, const Canvas& other) {
  for (const auto& line : other.rows_) {
    int at = column;
    for (const Character& character : line) Put(row, at++, {&character.symbol, 1}, character.ink);
    ++row;
  }
}

std::string Canvas::Render(bool colour) const {
  std::string text;
  Ink current = Ink::kPlain;
  const auto put = [&](Character character) {
    if (colour && character.ink != current) text += kEscapes[static_cast<size_t>(character.ink)];
    current = character.ink;
    text += character.symbol;
  };
  for (const auto& line : rows_) {
    std::ranges::for_each(line, put);
    put({'\n', Ink::kPlain});
  }
  return text;
}

Canvas SideBySide(std::span<const Canvas> panels, int min_panel_width) {
  Canvas all;
  int top = 0;
  int left = 0;
  for (const Canvas& panel : panels) {
    const int width = std::max(panel.width(), min_panel_width);
    if (left > 0 && left + width > kTerminalWidth) {
      top = all.height() + 1;
      left = 0;
    }
    all.Paste(top, left, panel);
    left += width + kPanelGap;
  }
  return all;
}

bool WantsColour() {
  return isatty(STDOUT_FILENO) == 1 && Variable("NO_COLOR").empty() && Variable("TERM") != "dumb";
}

}  // namespace pegbox::pictures
