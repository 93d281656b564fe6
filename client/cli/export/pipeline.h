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

// How many rows were left unsolved because time ran out, and because the position was too large.
struct UnsolvedCounts {
  uint64_t late = 0;
  uint64_t too_large = 0;
};

// Solves and writes all the rows. Concurrent calls compete for a replica's time and memory, which
// must not change any row. So a position that times out is retried with a replica to itself before
// it is marked as unsolved, and a failed call is retried alone. An exception from a retry
// propagates once all the earlier rows have been written.
UnsolvedCounts RunPipeline(const ExportJob& job, const PipelinePlan& plan);

}  // namespace pegbox::client
