// A tablebase, filled by dynamic programming: the score of every board of one game.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "server/base/worker.h"
#include "server/games/pegs/rules/game.h"

namespace pegbox::pegs {

// Immutable once built, and so safe to share between threads. It serves every game whose Key()
// equals its own game's.
class Table {
 public:
  // The memory that the game's table takes, or nothing when no machine could hold it.
  static std::optional<size_t> BytesFor(const Game& game);

  // Computes the table. BytesFor(game) must have a value.
  Table(const Game& game, Worker& worker);
  ~Table();

  const Game& game() const;
  size_t bytes() const;

  // The best total, or nothing when the goal cannot be reached.
  std::optional<int> Score(Board board) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace pegbox::pegs
