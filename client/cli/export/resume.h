// Decides how much of an earlier run's output an export can keep.
#pragma once

#include <cstdint>
#include <optional>

#include "client/cli/export/export_job.h"
#include "client/cli/export/labels.h"
#include "client/cli/export/partial_file.h"
#include "client/cli/export/shard.h"

namespace pegbox::client {

// How a job's rows are laid in a file, and which of them.
struct FileForm {
  RowFormat format;
  bool gzip = false;
  Shard shard = {};
};

// Readies `file` for the job's rows. Returns how many it holds already, after the header, or
// nothing if it is empty. Throws an Error of kInvalidArgument, and changes nothing, if the file is
// the start of another export.
std::optional<uint64_t> BeginOrResume(ExportJob& job, const FileForm& form, PartialFile& file);

}  // namespace pegbox::client
