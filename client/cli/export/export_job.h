// What an export writes, apart from where it goes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "client/cli/commands/commands.h"
#include "client/cli/export/labels.h"

namespace pegbox::client {

// Rows that are ready, and where they go.
struct Rows {
  std::string text;
  uint64_t count = 0;  // Those already written too.
  uint64_t unsolved = 0;
  std::function<void()> flush = {};  // Writes and clears `text`.
};

struct ExportJob {
  std::string description;  // Differs whenever the rows do.
  std::string header;
  uint64_t count;
  // Adds the rows of the next `count` positions, at most kMaxBatch. Flushes before any long wait.
  std::function<void(size_t count, Rows& rows)> add_rows = {};
};

// `options` and `connection` must outlive the job.
ExportJob PlanExport(const ExportOptions& options, formats::RowFormat format,
                     Connection& connection);

}  // namespace pegbox::client
