// The export of peg boards, each with its best score.
#pragma once

#include <memory>

#include "client/cli/connection/connection.h"
#include "client/cli/export/jobs/export_job.h"
#include "client/cli/export/jobs/labels.h"
#include "client/cli/files/pegs_input.h"

namespace pegbox::client {

// With no list, it is of every board of the shape, and throws an Error of kInvalidArgument if that
// is too large. `connection` must outlive the job.
std::unique_ptr<ExportJob> MakeBoardJob(const PegsSetup& setup,
                                        std::optional<std::vector<pegs::Board>> list,
                                        RowFormat format, Connection& connection);

}  // namespace pegbox::client
