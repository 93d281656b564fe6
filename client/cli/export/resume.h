// Decides how much of an earlier run's output is this export's.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "client/cli/export/jobs/export_job.h"
#include "client/cli/export/partial_file.h"
#include "client/cli/export/row_reader.h"

namespace pegbox::client {

// The rows at the start of a file that are the job's.
struct KeptRows {
  // With the header. If it is 0, not even that is kept.
  uint64_t bytes = 0;
  uint64_t count = 0;
  // The job's indexes of those that are marked as unsolved, in order.
  std::vector<uint64_t> unsolved = {};
  // Nothing vouches for their answers, which must be worked out again and compared.
  bool need_comparing = false;
};

// Says what an unfinished file is the start of. Its form may never change.
std::string JobLine(ExportJob& job, const FileForm& form);

// Both throw an Error of kInvalidArgument if the file is another export's.

// What can be kept of the earlier run, if there is one, by a run whose job line is `line`.
KeptRows ReadUnfinished(const ExportJob& job, const FileForm& form, const std::string& line,
                        const PartialFile& file);
// The file must hold exactly the job's rows.
KeptRows ReadFinished(const ExportJob& job, const FileForm& form, std::istream& file);

}  // namespace pegbox::client
