// A table file while it is being built, and what lets its build go on after an interruption.
//
//   FILE.partial            the header, the index and the blocks so far
//   FILE.level.partial      the margins of the level that was saved last
//   FILE.saving.partial     the same, while they are being written
//
// A level is saved only once its blocks are on the disk, and replaces the last in one step. So
// whenever a build is killed, the saved level and the blocks up to it are whole.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/files/output_file.h"
#include "server/games/boxes/table/file/format.h"
#include "server/games/boxes/table/file/layout.h"

namespace pegbox::boxes {

// Failures throw the errors of StagedFile.
class PartialTableFile {
 public:
  // The space that an earlier build of the file at `path` takes now.
  static uint64_t BytesOnDisk(const std::string& path);

  // Only one process at a time can build the file. The layout must outlive this object. Call
  // Resume() next.
  PartialTableFile(std::string path, const FileHeader& header, const FileLayout& layout);

  // If an earlier build of the same table saved a level, and all that it left is sound, reads that
  // level into `room_for(level)` and returns its number. Otherwise starts the file afresh.
  std::optional<int> Resume(const std::function<std::span<int8_t>(int level)>& room_for);

  // Adds the next blocks.
  void Append(std::span<const std::vector<uint8_t>> blocks);
  // Saves a level other than 0, for Resume(). The level's blocks must be the last that were added.
  void Save(int level, std::span<const int8_t> margins);
  // Gives the file its name, and removes the others. It must have every block.
  void Finish();

 private:
  std::optional<int> LoadSavedLevel(const std::function<std::span<int8_t>(int)>& room_for) const;
  // Takes over the file's first blocks, if they are sound.
  bool KeepBlocks(uint64_t count);

  std::string path_;
  FileHeader header_;
  const FileLayout& layout_;
  StagedFile file_;
  uint64_t block_count_ = 0;
  uint64_t end_ = 0;  // Where the next block goes.
};

}  // namespace pegbox::boxes
