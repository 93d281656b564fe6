// The export of peg boards, each with its best score.
#pragma once

#include <memory>

#include "client/cli/connection/connection.h"
#include "client/cli/export/jobs/export_job.h"
#include "client/cli/export/jobs/labels.h"
#include "client/cli/files/pegs_input.h"

namespace pegbox::client {

// Makes a job that exports the boards in `list`. With no list, it exports every board of the shape,
// and throws an Error of kInvalidArgument if there are too many. `connection` must outlive the job.
std::unique_ptr<ExportJob> MakeBoardJob(const PegsSetup& setup,
                                        std::optional<std::vector<pegs::Board>> list,
                                        RowFormat format, Connection& connection);

}  // namespace pegbox::client
