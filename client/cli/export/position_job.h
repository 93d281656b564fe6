// The export of positions of Dots and Boxes, with their margins and best moves.
#pragma once

#include <memory>
#include <optional>

#include "client/cli/connection.h"
#include "client/cli/export/export_job.h"
#include "client/cli/export/labels.h"
#include "client/cli/export/position_source.h"

namespace pegbox::client {

// A position that takes longer than `time_limit` is marked as unsolved. `connection` must outlive
// the job.
std::unique_ptr<ExportJob> MakePositionJob(PositionSource source, RowFormat format,
                                           std::optional<Seconds> time_limit,
                                           Connection& connection);

}  // namespace pegbox::client
