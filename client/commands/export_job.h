// What an export writes, apart from where it goes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "commands/commands.h"
#include "formats/labels.h"

namespace pegbox::client {

struct ExportJob {
  std::string description;  // Differs whenever the rows do.
  std::string header;
  uint64_t count;
  // Appends the rows of at most kMaxBatch positions, and returns how many were left unsolved.
  std::function<size_t(uint64_t first, size_t count, std::string& rows)> label;
};

// `options` and `connection` must outlive the job.
ExportJob PlanExport(const ExportOptions& options, formats::RowFormat format,
                     Connection& connection);

}  // namespace pegbox::client
