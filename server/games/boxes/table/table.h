// An in-memory tablebase: the margin of every position of one grid under one rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "server/base/worker.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

// Immutable once built, and so safe to share between threads.
class Table {
 public:
  // The memory that the grid's table takes, or nothing when no machine could hold it.
  static std::optional<size_t> BytesFor(const Grid& grid);

  // Computes the table. BytesFor(grid) must have a value.
  Table(const Grid& grid, Rules rules, Worker& worker);
  ~Table();

  const Grid& grid() const;
  Rules rules() const;
  size_t bytes() const;

  // Bit 0 of `drawn` is edge 0.
  int Margin(uint64_t drawn) const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace pegbox::boxes
