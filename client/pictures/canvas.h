// A picture made of ASCII characters, with or without colour.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pegbox::pictures {

// Colour only repeats what the characters say, so a picture loses nothing in a pipe.
enum class Ink { kPlain, kFaint, kFirst, kSecond, kGood, kChanged };

// A grid of coloured characters, which grows to hold whatever is put on it.
class Canvas {
 public:
  int height() const { return static_cast<int>(rows_.size()); }
  int width() const;

  void Put(int row, int column, std::string_view text, Ink ink = Ink::kPlain);
  // The same, with the text's last character in `column`.
  void PutRight(int row, int column, std::string_view text, Ink ink = Ink::kPlain);
  void Paste(int row, int column, const Canvas& other);

  // Each line ends in "\n".
  std::string Render(bool colour) const;

 private:
  struct Character {
    char symbol = ' ';
    Ink ink = Ink::kPlain;
  };

  std::vector<std::vector<Character>> rows_;
};

// Lays the panels out from left to right, wrapping to fit a terminal of 80 columns.
Canvas SideBySide(std::span<const Canvas> panels, int min_panel_width = 0);

// Whether standard output is a terminal that shows colour, and NO_COLOR does not forbid it.
bool WantsColour();

}  // namespace pegbox::pictures
