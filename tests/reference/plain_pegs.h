// Peg solitaire by the rules as written, one board at a time. Shares no code with the product.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace pegbox::plain {

// The score of a board from which the goal cannot be reached.
inline constexpr int kNoPegScore = std::numeric_limits<int>::min();

// Cells count from 0, and bit 0 of a board is cell 0.
struct PegJump {
  int from;
  int over;
  int to;
};

struct PegShape {
  int cells = 0;
  std::vector<PegJump> jumps;
};

// Any character but a space is a cell.
PegShape DrawnPegShape(const std::vector<std::string>& rows, bool hexagonal, bool diagonal = false);
// Any of the product's names.
PegShape NamedPegShape(const std::string& name);

struct PegGame {
  PegShape shape;
  std::vector<int> weights;
  bool free_removal = true;
  std::optional<uint64_t> goal = std::nullopt;
};

// The score of every board, indexed by its mask.
std::vector<int> PegTable(const PegGame& game);

// Scores boards on a shape too large for a table, by visiting every board that they lead to.
class PegSearch {
 public:
  explicit PegSearch(PegGame game) : game_(std::move(game)) {}

  int Score(uint64_t board);

 private:
  PegGame game_;
  std::unordered_map<uint64_t, int> scores_;
};

// The classic puzzle. With no goal, play must end with one peg.
class PegPuzzle {
 public:
  struct Facts {
    uint64_t solutions = 0;
    // That jumps chosen uniformly at random win.
    double chance = 0;
  };
  static constexpr int kNever = 1000;

  PegPuzzle(PegShape shape, std::optional<uint64_t> goal) : shape_(std::move(shape)), goal_(goal) {}

  bool IsWon(uint64_t board) const;
  Facts FactsOf(uint64_t board);
  // A move is a run of jumps by one peg. The peg on `last_cell` may go on at no cost.
  int FewestMoves(uint64_t board, int last_cell = -1);

 private:
  PegShape shape_;
  std::optional<uint64_t> goal_;
  std::unordered_map<uint64_t, Facts> facts_;
  std::map<std::pair<uint64_t, int>, int> fewest_;
};

}  // namespace pegbox::plain
