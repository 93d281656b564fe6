// The tables that are built at start-up and never evicted.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/engine/options.h"

namespace pegbox::engine {

// The memory that must be left for all other work.
inline constexpr size_t kMinWorkingBytes = 8 * kMiB;

// The tables that a server builds by default: 3x3 under both rules, and the Sternhalma contest's
// peg game (hex19, free removal) with unit weights and with each weight set of 19 values.
std::vector<std::string> ContestTableNames(const WeightSets& weight_sets);

struct WarmTable {
  std::string name;
  size_t bytes;
  Duration build_time;
};

using OnWarm = std::function<void(const WarmTable&)>;

// Immutable once built, so look-ups take no lock.
class WarmTables {
 public:
  // Checks every name, and that all the tables fit the memory, before it builds any; a failure is
  // an Error that names the flag. Calls `on_warm`, if there is one, as each table is finished.
  WarmTables(const Options& options, const OnWarm& on_warm);

  // Makes the constructor's checks, and builds nothing.
  static void Check(const Options& options) { WarmTables().Plan(options); }

  // Null when the table is not warm.
  const TableHandle& Find(const std::string& key) const;

  const std::vector<WarmTable>& list() const { return list_; }
  size_t bytes() const { return bytes_; }

 private:
  WarmTables() = default;
  // Lists the tables, each once, and returns them in that order.
  std::vector<TableSpec> Plan(const Options& options);

  std::unordered_map<std::string, TableHandle> by_key_;
  std::vector<WarmTable> list_;
  size_t bytes_ = 0;
};

}  // namespace pegbox::engine
