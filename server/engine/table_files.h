// The files of solved Dots and Boxes positions that the engine answers from: the user's table
// files, and the opening books that ship with pegbox.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/engine/options.h"
#include "server/games/boxes/rules/position.h"

namespace pegbox::boxes {
class TableFile;
}  // namespace pegbox::boxes

namespace pegbox::engine {

// Immutable once opened, so look-ups take no lock.
class TableFiles {
 public:
  // Opens every file in the options' two folders, but for hidden ones and unfinished builds. A file
  // that cannot be used is an Error of kInvalidArgument that names it.
  explicit TableFiles(const Options& options);
  ~TableFiles();

  // The user's files, and then the books, each in order of name.
  std::span<const boxes::TableFile* const> list() const { return list_; }

  // The largest N such that some file holds every position with at most N edges drawn, or nothing
  // if no file covers this grid and rule.
  std::optional<int> MaxDrawnEdges(const boxes::Grid& grid, boxes::Rules rules) const;

 private:
  void OpenFolder(const std::string& folder);

  std::vector<std::unique_ptr<boxes::TableFile>> files_;
  std::vector<const boxes::TableFile*> list_;
};

}  // namespace pegbox::engine
