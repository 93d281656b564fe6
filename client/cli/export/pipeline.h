// Solves an export's rows with many calls at once, and hands them on in order.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "client/cli/export/jobs/export_job.h"

namespace pegbox::client {

struct PipelinePlan {
  // How many rows there are, and the job's index of the nth.
  uint64_t count;
  std::function<uint64_t(uint64_t n)> index_of;
  BatchSizes sizes;
  int calls_at_once;
  int replicas;
  // Gets the text of the next `count` rows, on the caller's thread.
  std::function<void(std::string_view text, uint64_t count)> write;
  // Ends the calls in flight, after a failure.
  std::function<void()> cancel;
};

struct Unsolved {
  uint64_t late = 0;
  uint64_t too_large = 0;
};

// Calls that are in flight together share a replica's time and memory. So that this changes no row,
// a position is given up only after it has had a replica to itself, and a call that fails is made
// again alone. What that throws passes through, once all the rows before it have been written.
Unsolved RunPipeline(const ExportJob& job, const PipelinePlan& plan);

}  // namespace pegbox::client
