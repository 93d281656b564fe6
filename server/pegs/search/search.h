// Exact scores without a table: depth-first branch and bound over the reduced rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/worker.h"
#include "pegs/reduced_rules.h"
#include "pegs/search/jump_limit.h"
#include "pegs/search/jump_order.h"
#include "pegs/search/relaxation.h"
#include "pegs/search/score_range.h"
#include "pegs/search/symmetry.h"
#include "pegs/search/transpositions.h"

namespace pegbox::pegs {

// For one thread. It keeps only what it has proven, so it can go on after a checkpoint has thrown.
class Search {
 public:
  // The game must outlive the search.
  Search(const Game& game, size_t max_bytes, Worker& worker);

  // The best total, or nothing when the goal cannot be reached.
  std::optional<int> Score(Board board);
  // A jump that keeps the board's score, which stopping must not reach.
  Move BestJump(Board board, int score);

 private:
  struct Node {
    Board board;
    int pegs;
    int board_class;
    int earned;   // On the way from the root.
    int ceiling;  // The board's score is no higher.
    float rank;
  };

  Node Root(Board board, int ceiling) const;
  int MostJumps(const Node& node) const { return limit_.MostJumps(node.pegs, node.board_class); }
  int Ceiling(const Node& node, const Prices& prices, int64_t surplus) const;
  std::span<Node> Children(const Node& node, const Prices& prices, const Flows& flows,
                           std::span<Node> room);

  int ScoreAbove(const Node& root, int floor, const Prices& prices);
  int Visit(Node node, const Prices& prices);
  int Expand(Node node, const Prices& inherited);
  void CountVisit();

  const Game& game_;
  Worker& worker_;
  std::vector<Pattern> to_jump_;  // One for each of the shape's jumps.
  Pattern to_stop_;
  Symmetries symmetries_;
  JumpLimit limit_;
  ScoreRange range_;
  Prices flat_prices_;  // Cells are free, and every jump costs the highest weight.
  Relaxation relaxation_;
  JumpOrder order_;
  Transpositions transpositions_;

  // A line from the root matters only if it scores more. Each line that does raises it.
  int to_beat_ = 0;
  uint64_t visits_ = 0;
  uint64_t restart_at_ = 0;
};

}  // namespace pegbox::pegs
