#include "server/games/boxes/formats/diagram.h"

#include <algorithm>
#include <vector>

#include "server/base/quote.h"

namespace pegbox::formats {
namespace {

using boxes::Player;

constexpr size_t kMaxLineLength = 500;
constexpr std::string_view kDotCharacters = "+0123456789";

bool IsDotCharacter(char c) { return kDotCharacters.find(c) != std::string_view::npos; }

std::string ExpandTabs(std::string_view line, size_t tab_width) {
  if (line.size() > kMaxLineLength) throw InvalidArgument("the line is too long for a diagram");
  std::string expanded;
  for (const char c : line) {
    expanded.append(c == '\t' ? tab_width - expanded.size() % tab_width : 1, c == '\t' ? ' ' : c);
  }
  return expanded;
}

// Collects marks by row and column, since edges have no numbers until the size is known.
class DiagramReader {
 public:
  int rows() const { return dot_rows_ - 1; }

  void ReadLine(const std::string& line) {
    if (IsDotCharacter(text::Trim(line)[0])) return ReadDots(line);
    if (dot_rows_ == 0 || between_rows_) {
      throw InvalidArgument("expected a row of dots, but found {}", Quote(line));
    }
    between_rows_ = true;
    ReadSides(line);
  }

  Diagram Finish() const {
    if (dot_rows_ < 2 || between_rows_) throw InvalidArgument("a row of dots must follow");
    Diagram diagram = {boxes::Grid(rows(), std::ssize(dots_) - 1)};
    const boxes::Grid& grid = diagram.grid;
    for (const auto& [row, column, mark] : marks_) {
      if (mark == '-') diagram.drawn.Add(grid.Horizontal(row, column));
      if (mark == '|') diagram.drawn.Add(grid.Vertical(row, column));
    }
    const boxes::Position position = {grid, boxes::Rules::kClassic, diagram.drawn};
    for (const auto& [row, column, mark] : marks_) {
      if (mark != 'A' && mark != 'B') continue;
      const boxes::Box box = grid.BoxAt(row, column);
      if (position.SidesDrawn(box) < 4 ||
          !diagram.owners.emplace(box, mark == 'A' ? Player::kFirst : Player::kSecond).second) {
        throw InvalidArgument("the box in row {}, column {} is open or owned, so it cannot be {}'s",
                              row + 1, column + 1, mark);
      }
    }
    return diagram;
  }

 private:
  struct Mark {
    int row;
    int column;
    char mark;
  };

  void ReadDots(const std::string& line) {
    std::vector<size_t> dots;
    for (size_t x = 0; x < line.size(); ++x) {
      if (line[x] == '+' || (IsDotCharacter(line[x]) && !IsDotCharacter(line[x + 1]))) {
        dots.push_back(x);
      } else if (line[x] == '-' && !dots.empty() && IsDotCharacter(line.back())) {
        marks_.push_back({dot_rows_, static_cast<int>(dots.size()) - 1, '-'});
      } else if (line[x] != ' ' && !IsDotCharacter(line[x])) {
        throw Stray(line, x, "a row of dots has only dots, and \"-\" between them");
      }
    }
    if (dot_rows_ > 0 && dots != dots_) {
      throw InvalidArgument("this row's {} dots do not line up with the {} above", dots.size(),
                            dots_.size());
    }
    if (dot_rows_++ > boxes::kMaxGridSide) {
      throw InvalidArgument("a grid has at most {} rows of boxes", boxes::kMaxGridSide);
    }
    dots_ = dots;
    between_rows_ = false;
  }

  void ReadSides(const std::string& line) {
    for (size_t x = 0; x < line.size(); ++x) {
      if (line[x] == ' ') continue;
      const auto dot = std::ranges::lower_bound(dots_, x);
      const auto column = static_cast<int>(dot - dots_.begin());
      const bool under_dot = dot != dots_.end() && *dot == x;
      const bool in_box = dot != dots_.end() && *dot != x && column > 0;
      if (line[x] == '|' && under_dot) {
        marks_.push_back({rows(), column, '|'});
      } else if ((line[x] == 'A' || line[x] == 'B') && in_box) {
        marks_.push_back({rows(), column - 1, line[x]});
      } else {
        throw Stray(line, x, "\"|\" goes under a dot, and A or B inside a box");
      }
    }
  }

  static Error Stray(std::string_view line, size_t x, std::string_view rule) {
    return InvalidArgument("{} is out of place in column {}; {}", Quote(line.substr(x, 1)), x + 1,
                           rule);
  }

  std::vector<size_t> dots_;  // Where each dot's last character stands in its line.
  std::vector<Mark> marks_;
  int dot_rows_ = 0;
  bool between_rows_ = false;
};

Diagram ReadWithTabWidth(text::Scanner scanner, std::optional<int> rows, size_t tab_width) {
  return scanner.NamingTheLine([&] {
    DiagramReader reader;
    while (reader.rows() != rows) {
      const auto line = scanner.IndentedLine();
      if (!line) break;
      reader.ReadLine(ExpandTabs(*line, tab_width));
    }
    return reader.Finish();
  });
}

}  // namespace

int Diagram::ClosedBoxes() const {
  return grid.box_count() - boxes::Position{grid, boxes::Rules::kClassic, drawn}.OpenBoxes();
}

boxes::Scores Diagram::Letters() const {
  boxes::Scores scores;
  for (const auto& [box, owner] : owners) ++scores.Of(owner);
  return scores;
}

// A tab has no fixed width, so the diagram stands only if every width that fits agrees on it.
Diagram ReadDiagram(const text::Scanner& scanner, std::optional<int> rows) {
  std::vector<Diagram> readings;
  std::optional<Error> fault;
  for (const size_t tab_width : {8, 4, 1}) {
    try {
      readings.push_back(ReadWithTabWidth(scanner, rows, tab_width));
    } catch (const Error& error) {
      fault = error;
    }
  }
  if (readings.empty()) throw Error(*fault);
  if (std::ranges::count(readings, readings[0]) != std::ssize(readings)) {
    throw InvalidArgument("its edges depend on how wide a tab is; replace the tabs with spaces");
  }
  return readings[0];
}

GameRecord ClassicGame(const Diagram& diagram, std::optional<Player> mover) {
  if (!mover && !diagram.drawn.empty() && diagram.drawn != diagram.grid.edges()) {
    throw InvalidArgument("it does not say whose turn it is")
        .WithRemedy(Remedy::kToMove, {"first", "second"});
  }
  const bool unowned = diagram.owners.empty();
  if (!unowned && std::ssize(diagram.owners) != diagram.ClosedBoxes()) {
    throw InvalidArgument("only {} of its {} closed boxes have an owner", diagram.owners.size(),
                          diagram.ClosedBoxes());
  }
  const boxes::Scores scores = diagram.Letters();
  const boxes::Start start = {diagram.drawn, scores.first, scores.second,
                              mover.value_or(Player::kFirst), unowned};
  return GameRecord({diagram.grid, boxes::Rules::kClassic, start}, diagram.owners);
}

}  // namespace pegbox::formats
