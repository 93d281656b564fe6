#include "server/app/table/table_commands.h"

#include <charconv>
#include <filesystem>

#include "server/base/error.h"
#include "server/base/progress_display.h"
#include "server/base/quote.h"
#include "server/engine/machine.h"
#include "server/engine/scheduling/scheduler.h"
#include "server/engine/table_spec.h"
#include "server/games/boxes/table/file/partial_file.h"
#include "server/games/boxes/table/file/reader.h"
#include "server/games/boxes/table/file/table_file.h"

namespace pegbox::app {
namespace {

namespace fs = std::filesystem;
using Stage = boxes::BuildProgress::Stage;

void AddToExtent(const std::string& counts, boxes::Extent& extent) {
  const char* const end = counts.data() + counts.size();
  uint8_t inner = 0;
  uint8_t border = 0;
  const auto [plus, error] = std::from_chars(counts.data(), end, inner);
  if (error == std::errc() && plus != end && *plus == '+') {
    const auto [rest, border_error] = std::from_chars(plus + 1, end, border);
    if (border_error == std::errc() && rest == end) return extent.Add(inner, border);
  }
  throw InvalidArgument("--also: {} is not two counts of edges, such as 3+8", Quote(counts));
}

boxes::FileHeader HeaderOf(const BuildCommand& command) {
  const std::optional<boxes::Position> game = engine::ParseBoxesTableName(command.table);
  if (!game) {
    throw InvalidArgument(
        "{} is not a table of Dots and Boxes, such as 4x4-classic or 3x5-alternating",
        Quote(command.table));
  }
  const boxes::Grid& grid = game->grid;
  if (grid.edge_count() > boxes::Folding::kMaxGridEdges) {
    throw InvalidArgument(
        "no machine has the memory to build {}, even with --drawn: it has {} edges, and a table "
        "file has at most {}",
        grid.Name(), grid.edge_count(), boxes::Folding::kMaxGridEdges);
  }
  const int drawn = command.drawn.value_or(grid.edge_count());
  if (drawn < 0 || drawn > grid.edge_count()) {
    throw InvalidArgument("--drawn: {} is not from 0 to {}, the edges of {}", drawn,
                          grid.edge_count(), grid.Name());
  }
  boxes::Extent extent = boxes::Extent::UpTo(grid, drawn);
  for (const std::string& counts : command.also) AddToExtent(counts, extent);
  return {grid, game->rules, extent};
}

// Returns the bytes that the build can use there.
uint64_t CheckOutput(const std::string& output) {
  const auto refusal = [&](std::string_view reason) {
    return InvalidArgument("--output {}: {}", QuotePath(output), reason);
  };
  const fs::path path(output);
  if (output == "-") throw refusal("a table is written to a file, and not to standard output");
  // The finished file is renamed into place, which would replace the link and not its target.
  if (std::error_code missing; fs::is_symlink(path, missing)) {
    throw refusal("it is a symbolic link; name the file that it leads to");
  }
  std::error_code error;
  // The finished file is renamed into place, which would replace a device, for one.
  if (!path.has_filename() || (fs::exists(path, error) && !fs::is_regular_file(path, error))) {
    throw refusal("it is not the name of a regular file");
  }
  if (output.ends_with(kPartialSuffix)) {
    throw refusal("a name with this ending is kept for unfinished builds");
  }
  const fs::space_info space = fs::space(path.has_parent_path() ? path.parent_path() : ".", error);
  if (error) throw refusal(error.message());
  return space.available + boxes::PartialTableFile::BytesOnDisk(output);
}

void CheckRoom(const BuildCommand& command, const boxes::FileHeader& header,
               const boxes::BuildNeeds& needs) {
  const uint64_t disk = CheckOutput(command.output);
  const size_t memory =
      command.memory_bytes.value_or(engine::AvailableMemory(engine::ReadContainerLimits()));
  if (needs.memory_bytes > memory) {
    throw Error(ErrorCode::kResourceExhausted,
                fmt::format("{} needs {} of memory, whatever its --drawn, and {} {}", header.Name(),
                            FormatBytes(needs.memory_bytes),
                            command.memory_bytes ? "--memory is" : "this machine can spare",
                            FormatBytes(memory)));
  }
  if (needs.disk_bytes > disk) {
    throw Error(ErrorCode::kResourceExhausted,
                fmt::format("{} needs about {} of disk while it is built, and {} is free beside {}",
                            header.Name(), FormatBytes(needs.disk_bytes), FormatBytes(disk),
                            QuotePath(command.output)));
  }
}

void Show(const boxes::BuildProgress& progress, ProgressDisplay& display) {
  const std::string level =
      fmt::format("level {} of {}", progress.level_count - progress.level, progress.level_count);
  switch (progress.stage) {
    case Stage::kResumed:
      return display.Note(fmt::format("Resuming after {}", level));
    case Stage::kSolving:
      return display.Show(progress.fraction, "solving " + level);
    case Stage::kWriting:
      return display.Show(progress.fraction, "writing " + level);
    case Stage::kSaving:
      return display.Show(progress.fraction, "saving " + level);
  }
}

std::string Describe(const std::string& path, const boxes::TableFile& file) {
  const boxes::FileHeader& header = file.header();
  const int drawn = header.extent.MaxDrawnEdges();
  std::string extent = "every position";
  if (drawn < header.grid.edge_count()) extent += fmt::format(" with up to {} edges drawn", drawn);
  if (header.extent != boxes::Extent::UpTo(header.grid, drawn)) extent += " and some with more";
  const boxes::TableFile* const files = &file;
  const int lead = boxes::TableFileReader({&files, 1}).Margin({header.grid, header.rules}).value();
  return fmt::format("{}: {}, {}, in {}. From the empty grid the first player leads by {}.",
                     IsPrintable(path) ? path : QuotePath(path), header.Name(), extent,
                     FormatBytes(file.bytes()), lead);
}

}  // namespace

std::string BuildTable(const BuildCommand& command, int threads) {
  const boxes::FileHeader header = HeaderOf(command);
  const boxes::BuildNeeds needs = boxes::NeedsOfBuild(header);
  CheckRoom(command, header, needs);

  ProgressDisplay display(ProgressDisplay::Mode::kTerminalOrLog);
  display.Note(fmt::format("Building {} on {} {}, in {} of memory and about {} of disk",
                           header.Name(), threads, threads == 1 ? "thread" : "threads",
                           FormatBytes(needs.memory_bytes), FormatBytes(needs.disk_bytes)));
  const boxes::BuildOptions options = {
      command.save_every, [&](const boxes::BuildProgress& progress) { Show(progress, display); }};
  engine::Scheduler(threads).Run(
      {}, [&](engine::Job& job) { boxes::BuildTableFile(header, command.output, options, job); });
  return Describe(command.output, boxes::TableFile(command.output));
}

std::string VerifyTable(const std::string& path, int threads) {
  try {
    const boxes::TableFile file(path);
    engine::Scheduler(threads).Run({}, [&](engine::Job& job) { file.Verify(job); });
    return Describe(path, file) + " Every block is sound.";
  } catch (const Error& error) {
    throw error.At(QuotePath(path));
  }
}

}  // namespace pegbox::app
