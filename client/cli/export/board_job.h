// The export of every board of a peg shape, with its best score.
#pragma once

#include <memory>

#include "client/cli/connection.h"
#include "client/cli/export/export_job.h"
#include "client/cli/export/labels.h"
#include "client/cli/pegs_input.h"

namespace pegbox::client {

// Throws an Error of kInvalidArgument for a shape that is too large. `connection` must outlive the
// job.
std::unique_ptr<ExportJob> MakeBoardJob(const PegsSetup& setup, RowFormat format,
                                        Connection& connection);

}  // namespace pegbox::client
