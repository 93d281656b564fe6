// A table file that is open for look-ups.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "server/base/files/mapped_file.h"
#include "server/base/worker.h"
#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/table/bit_sums.h"
#include "server/games/boxes/table/file/format.h"
#include "server/games/boxes/table/file/layout.h"

namespace pegbox::boxes {

// Safe to share between threads. A read may wait for the disk. See TableFileReader for margins.
class TableFile {
 public:
  // Checks the header and the length. Throws an Error of kInvalidArgument that says what is wrong,
  // and leaves it to the caller to name the file.
  explicit TableFile(const std::string& path);

  // Without its folder.
  const std::string& file_name() const { return file_name_; }
  size_t bytes() const { return file_.size(); }
  const FileHeader& header() const { return header_; }
  const FileLayout& layout() const { return layout_; }

  // Whether the file is of this rule, and of this grid or the transposed one.
  bool Serves(const Grid& grid, Rules rules) const;
  // For a position that the file serves.
  bool Holds(const Position& position) const { return header_.extent.Holds(MaskOf(position)); }
  // For a position that the file holds.
  FileLayout::Place PlaceOf(const Position& position) const {
    return layout_.PlaceOf(MaskOf(position));
  }

  // Fills the start of `values`. Each read checks the block anew, since the file may have changed.
  // Throws an Error of kUnavailable that names the file if the block is damaged.
  void ReadBlock(uint64_t block, std::span<int8_t, kValuesPerBlock> values) const;

  // Reads every block. Throws an Error of kInvalidArgument that names the first damaged one.
  void Verify(Worker& worker) const;

 private:
  // The drawn edges, as the file's own grid numbers them.
  uint64_t MaskOf(const Position& position) const;
  bool TryReadBlock(uint64_t block, std::span<int8_t, kValuesPerBlock> values) const;

  std::string file_name_;
  MappedFile file_;
  FileHeader header_;
  FileLayout layout_;
  BlockCodec codec_;
  BitSums<uint64_t> transpose_;
};

}  // namespace pegbox::boxes
