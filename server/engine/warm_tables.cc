#include "server/engine/warm_tables.h"

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/engine/scheduling/scheduler.h"

namespace pegbox::engine {
namespace {

TableSpec ReadName(const std::string& name, const WeightSets& weight_sets) {
  try {
    TableSpec spec = TableSpec::Named(name, weight_sets);
    if (!spec.Bytes()) {
      throw InvalidArgument(
          "no machine could hold this table in pegbox, whatever its --memory; drop the flag, "
          "and search answers instead");
    }
    return spec;
  } catch (const Error& error) {
    throw error.At("--warm " + Quote(name));
  }
}

}  // namespace

std::vector<std::string> ContestTableNames(const WeightSets& weight_sets) {
  std::vector<std::string> names = {"3x3-alternating", "3x3-classic", "hex19-free-removal"};
  for (const auto& [name, weights] : weight_sets) {
    if (weights.size() == pegs::Shape::Hex19().cell_count()) {
      names.push_back("hex19-free-removal:" + name);
    }
  }
  return names;
}

std::vector<TableSpec> WarmTables::Plan(const Options& options) {
  std::vector<TableSpec> specs;
  for (const std::string& name : options.warm) {
    TableSpec spec = ReadName(name, options.weight_sets);
    if (!by_key_.emplace(spec.Key(), TableHandle()).second) continue;
    list_.push_back({name, *spec.Bytes(), {}});
    bytes_ += list_.back().bytes;
    specs.push_back(std::move(spec));
  }
  if (bytes_ + kMinWorkingBytes > options.memory_bytes) {
    std::string sizes;
    for (const WarmTable& table : list_) {
      sizes += fmt::format("{} for {}, ", FormatBytes(table.bytes), table.name);
    }
    throw InvalidArgument("--memory is {}; raise it to at least {}MiB: {}{} for other work",
                          FormatBytes(options.memory_bytes),
                          (bytes_ + kMinWorkingBytes + kMiB - 1) / kMiB, sizes,
                          FormatBytes(kMinWorkingBytes));
  }
  return specs;
}

WarmTables::WarmTables(const Options& options, const OnWarm& on_warm) {
  const std::vector<TableSpec> specs = Plan(options);
  Scheduler(options.threads).Run({}, [&](Job& job) {
    for (size_t i = 0; i < specs.size(); ++i) {
      job.Checkpoint();
      const Clock::time_point start = Clock::now();
      by_key_[specs[i].Key()] = specs[i].Load(job);
      list_[i].build_time = Clock::now() - start;
      if (on_warm) on_warm(list_[i]);
    }
  });
}

const TableHandle& WarmTables::Find(const std::string& key) const {
  static const TableHandle none;
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? none : found->second;
}

}  // namespace pegbox::engine
