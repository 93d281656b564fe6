// Decides how much of an earlier run's output an export can keep.
#pragma once

#include <cstdint>
#include <optional>

#include "client/cli/export/export_job.h"
#include "client/cli/export/labels.h"
#include "client/cli/export/partial_file.h"

namespace pegbox::client {

// Readies `file` for the job's rows. Returns how many it holds already, after the header, or
// nothing if it is empty. Throws an Error of kInvalidArgument, and changes nothing, if the file is
// the start of another export.
std::optional<uint64_t> BeginOrResume(ExportJob& job, RowFormat format, PartialFile& file);

}  // namespace pegbox::client
