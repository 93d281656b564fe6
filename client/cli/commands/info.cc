// `pegbox info`: what the server has loaded, and its limits.
#include "client/cli/commands/command.h"
#include "client/cli/connection/messages.h"
#include "client/cli/terminal/output.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

constexpr char kInfoExamples[] = R"(Examples:
  pegbox info
  pegbox --json --server localhost:50052 info)";

template <typename Items, typename Describe>
std::string Join(const Items& items, Describe describe) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : ", ").append(describe(item));
  return text.empty() ? "none" : text;
}

std::string Size(uint64_t bytes) {
  return fmt::format("{:.5g} MiB", static_cast<double>(bytes * 10 >> 20) / 10);
}

void PrintRow(std::string_view label, const std::string& value) {
  PrintLine("{:<17}{}", label, Printable(value));
}

int RunInfo(const Context& context) {
  const auto info = context.connection.Call<v1::GetServerInfoResponse>("GetServerInfo",
                                                                       v1::GetServerInfoRequest());
  if (context.json) {
    PrintJson(info);
    return kExitSuccess;
  }
  const v1::Limits& limits = info.limits();
  PrintRow("Version", info.version());
  PrintRow("Instruction set", info.instruction_set());
  PrintRow("Warm tables", Join(info.warm_tables(), [](const v1::WarmTable& table) {
             return fmt::format("{} ({})", table.name(), Size(table.bytes()));
           }));
  PrintRow("Table files", Join(info.table_files(), [](const v1::TableFile& file) {
             return fmt::format("{} ({} up to {} edges drawn, {})", file.file(), file.name(),
                                file.max_drawn_edges(), FormatBytes(file.bytes()));
           }));
  PrintRow("Weight sets", Join(info.weight_sets(), [](const v1::WeightSet& set) {
             return fmt::format("{} ({} weights)", set.name(), set.weights_size());
           }));
  PrintRow("Shapes", Join(info.shapes(), std::identity()));
  PrintRow("Largest shape", fmt::format("{} cells, with weights up to {} in size",
                                        limits.max_cells(), limits.max_weight()));
  PrintRow("Largest grid", fmt::format("{0}x{0} boxes, with {1} edges undrawn",
                                       limits.max_grid_side(), limits.max_undrawn_edges()));
  if (limits.max_links() != 0) {
    PrintRow("Larger endgames",
             fmt::format("{} links, under the classic rule", limits.max_links()));
  }
  PrintRow("Largest batch",
           fmt::format("{} masks or {} requests, in {}", limits.max_batch_masks(),
                       limits.max_batch_requests(), Size(limits.max_message_bytes())));
  PrintRow("Longest solve",
           fmt::format("{:.10g} s", static_cast<double>(limits.max_solve_time().seconds()) +
                                        limits.max_solve_time().nanos() / 1e9));
  PrintRow("Memory", Size(limits.memory_bytes()));
  PrintRow("Threads", std::to_string(limits.threads()));
  return kExitSuccess;
}

const CommandRegistration kInfo({70, "info", "What the server has loaded, and its limits",
                                 kInfoExamples},
                                RunInfo);

}  // namespace
}  // namespace pegbox::client
