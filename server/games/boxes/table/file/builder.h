// Builds a table file level by level, with only two levels in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "server/base/units.h"
#include "server/base/worker.h"
#include "server/games/boxes/table/file/format.h"

namespace pegbox::boxes {

struct BuildNeeds {
  size_t memory_bytes;
  // The file's share of this is an estimate, since it depends on how the values compress.
  uint64_t disk_bytes;
};

// The extent affects only `disk_bytes`: every position must be solved, whichever are written.
BuildNeeds NeedsOfBuild(const FileHeader& header);

struct BuildProgress {
  enum class Stage {
    kResumed,  // An earlier build had saved this level.
    kSolving,
    kWriting,
    kSaving,
  };

  Stage stage;
  int level;  // It counts down to 0.
  int level_count;
  // About how much of the whole build is done, from 0 to 1.
  double fraction;
};

struct BuildOptions {
  // The least time between saves of a finished level, from which a later build can resume. The
  // interval grows where saving is slow. With zero, every level is saved.
  Duration save_every = std::chrono::seconds(15);
  // Called often, on the caller's thread.
  std::function<void(const BuildProgress&)> report = [](const BuildProgress&) {};
};

// Goes on from an interrupted build of the same file, if there is one: see PartialTableFile. The
// file appears at `path` only when it is whole. Its bytes depend only on the header and on the
// version of Zstandard. Whatever the worker's checkpoints throw passes through.
void BuildTableFile(const FileHeader& header, const std::string& path, const BuildOptions& options,
                    Worker& worker);

}  // namespace pegbox::boxes
