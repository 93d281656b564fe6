// What all calls share: the tables, the memory and the threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "server/engine/networks.h"
#include "server/engine/options.h"
#include "server/engine/proof_file.h"
#include "server/engine/scheduling/work_queue.h"
#include "server/engine/table_files.h"
#include "server/engine/warm_tables.h"
#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/search/transpositions/transpositions.h"

namespace pegbox::engine {

// Work is classified by its expected cost before it runs, so that a slow call never stalls a fast
// one.
enum class WorkClass {
  kLookUp,  // A few reads of a table in memory. It runs on the caller's thread.
  kShort,   // Milliseconds, known in advance; and reads of table files, which may wait for a disk.
  kLong,    // Large tables, and search.
};

// A call's work, classified and ready to run once. A look-up runs at once with a plain Job, and
// other work runs on its class's queue. It must not outlive the engine.
struct Task {
  WorkClass work_class;
  // An upper bound on the memory held by the parsed request, the solver and the result, not
  // counting what they take from the queue's memory pool.
  size_t bytes;
  // Does the work, and returns the serialized reply.
  std::function<std::string(Job&)> run;
  // An upper bound on the reply's size. It may be left at 0 for a reply of a few kilobytes at most.
  size_t reply_bytes = 0;
};

// The memory budget, less the warm (preloaded) tables, is divided in fixed parts:
//
//   1/2   the transposition table of all boxes searches
//   1/4   long work: tables and working space      1/16  its queue
//   1/8   short work: tables and working space     1/16  its queue
//
// Thread-safe.
class Engine {
 public:
  // Opens the files and builds the warm tables: see TableFiles and WarmTables.
  explicit Engine(Options options, const OnWarm& on_warm = nullptr);

  const Options& options() const { return options_; }
  const TableFiles& table_files() const { return table_files_; }
  const WarmTables& warm_tables() const { return warm_tables_; }
  Networks& networks() { return networks_; }
  // Null unless the options name a file.
  boxes::ProofStore* proofs() { return proofs_.get(); }
  boxes::Transpositions& transpositions() { return transpositions_; }
  boxes::RecentAnalyses& recent_analyses() { return recent_analyses_; }
  WorkQueue& queue(WorkClass work_class) { return work_class == WorkClass::kLong ? long_ : short_; }

  // A warm or cached table, or null. It counts as a hit or a miss.
  TableHandle FindTable(const std::string& key);
  // The value of Options::memory_bytes that would let a call build this table. Returns 0 if the
  // current value is enough, if the table is warm, or if no amount of memory would hold it.
  size_t MemoryForTable(const TableSpec& spec);

  // Makes every job, running or to come, stop with an Error of kUnavailable.
  void Abort();

  struct Stats {
    WorkQueue::Stats short_queue;
    WorkQueue::Stats long_queue;
    uint64_t table_hits;
    uint64_t table_misses;
  };
  Stats stats() const;

 private:
  // `count` sixteenths of the memory that the warm tables leave.
  size_t Sixteenths(size_t count) const;

  const Options options_;
  const TableFiles table_files_;
  Networks networks_;
  const std::unique_ptr<ProofFile> proofs_;
  const WarmTables warm_tables_;
  boxes::Transpositions transpositions_;
  boxes::RecentAnalyses recent_analyses_;
  std::atomic<uint64_t> table_hits_ = 0;
  std::atomic<uint64_t> table_misses_ = 0;
  // A short job may start a long one, so the short queue goes first on destruction.
  WorkQueue long_;
  WorkQueue short_;
};

}  // namespace pegbox::engine
