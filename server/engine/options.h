// How an engine is set up.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/base/units.h"
#include "server/engine/scheduling/job.h"
#include "server/engine/table_spec.h"

namespace pegbox::engine {

struct Options {
  // How many jobs may run at once in each of the two queues, short and long: see Scheduler.
  int threads = 1;
  // The total memory budget for tables, searches and queued calls.
  size_t memory_bytes = kGiB;
  Duration max_solve_time = std::chrono::seconds(60);
  WeightSets weight_sets = {};
  // The names of the tables to build at start-up and never evict.
  std::vector<std::string> warm = {};
  // Long work runs at a lower priority than the rest of the process.
  bool lower_priority = true;
  // The folders of the user's table files and of the shipped books: see TableFiles.
  std::optional<std::string> tables_folder = {};
  std::optional<std::string> books_folder = {};
  // The folders of the shipped neural networks and of the user's own. Without either there are no
  // estimates: see Networks.
  std::optional<std::string> networks_folder = {};
  std::optional<std::string> own_networks_folder = {};
  // Where costly proofs are kept: see ProofFile.
  std::optional<std::string> proofs_file = {};
};

}  // namespace pegbox::engine
