// Decides how much of an earlier run's output a resumed export can keep.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "client/cli/export/jobs/export_job.h"
#include "client/cli/export/partial_file.h"
#include "client/cli/export/row_reader.h"

namespace pegbox::client {

// The rows at the start of a file that belong to this export.
struct KeptRows {
  // The length of the kept part, including the header. If it is 0, not even the header is kept.
  uint64_t bytes = 0;
  uint64_t count = 0;
  // The job's indexes of the kept rows that are marked as unsolved, in order.
  std::vector<uint64_t> unsolved = {};
  // Whether the kept rows must be solved again and compared, because neither the job line nor the
  // rows themselves show that they belong to this export.
  bool need_comparing = false;
};

// The line that identifies an export in NAME.partial.job. Its format must never change, since
// resuming compares it with the line that an earlier run wrote.
std::string JobLine(ExportJob& job, const OutputFileSpec& form);

// Both throw an Error of kInvalidArgument if the file is another export's.

// Finds the rows to keep from an earlier run's partial file, if any. `line` is this run's job line.
KeptRows ReadUnfinished(const ExportJob& job, const OutputFileSpec& form, const std::string& line,
                        const PartialFile& file);
// Checks a finished file, which must hold exactly the job's rows.
KeptRows ReadFinished(const ExportJob& job, const OutputFileSpec& form, std::istream& file);

}  // namespace pegbox::client
