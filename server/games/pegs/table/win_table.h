// One bit for every board of a puzzle: whether it can be won.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>

#include "server/base/worker.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// Immutable once built, and so safe to share between threads. It is for a game that Game::Puzzle()
// or Game::OnePegOn() made, whose final boards are all of one class, and serves every game with the
// same Key().
class WinTable {
 public:
  struct Cost {
    size_t bytes;
    // About, on one core.
    std::chrono::nanoseconds time;
  };
  // Nothing when no machine could hold the table.
  static std::optional<Cost> CostOf(const Game& game);

  // Computes the table. CostOf(game) must have a value.
  WinTable(const Game& game, Worker& worker);
  ~WinTable();

  bool CanWin(Board board) const;
  void Prefetch(Board board) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace pegbox::pegs
