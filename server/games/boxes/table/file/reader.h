// Margins from table files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {

class TableFile;

// Caches the blocks that it decompressed last, since a position's moves lead to only a few. Cheap
// to make. For one thread.
class TableFileReader {
 public:
  // The most memory that a reader takes.
  static const size_t kMaxBytes;

  // The files may be of any grids and rules. They must outlive the reader, as must the list.
  explicit TableFileReader(std::span<const TableFile* const> files);
  ~TableFileReader();

  bool Holds(const Position& position) const { return FileHolding(position) != nullptr; }

  // Nothing if no file holds the position. Throws an Error that names a file found to be damaged.
  std::optional<int> Margin(const Position& position);

 private:
  struct Block;

  const TableFile* FileHolding(const Position& position) const;
  const Block& Fetch(const TableFile& file, uint64_t number);

  std::span<const TableFile* const> files_;
  std::vector<std::unique_ptr<Block>> blocks_;  // The one used last comes first.
};

}  // namespace pegbox::boxes
