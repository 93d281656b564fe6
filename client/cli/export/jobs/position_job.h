// The export of positions of Dots and Boxes, with their margins and best moves.
#pragma once

#include <memory>
#include <optional>

#include "client/cli/connection/connection.h"
#include "client/cli/export/jobs/export_job.h"
#include "client/cli/export/jobs/labels.h"
#include "client/cli/export/jobs/position_source.h"

namespace pegbox::client {

struct PositionJobOptions {
  RowFormat format;
  bool with_move_values;
  // A position that takes longer is marked as unsolved. An export of every position has no limit.
  std::optional<Seconds> time_limit;
  // If set, rows have bounds and estimates, by tree searches of this size.
  std::optional<int64_t> visits;
};

// `connection` must outlive the job.
std::unique_ptr<ExportJob> MakePositionJob(PositionSource source, const PositionJobOptions& options,
                                           Connection& connection);

}  // namespace pegbox::client
