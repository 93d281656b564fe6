// `pegbox export`: labels many positions with exact values.
#include <unistd.h>

#include <algorithm>

#include "client/cli/command.h"
#include "client/cli/export/board_job.h"
#include "client/cli/export/position_job.h"
#include "client/cli/export/resume.h"
#include "client/cli/files.h"
#include "client/cli/output.h"
#include "client/cli/progress_line.h"
#include "server/games/pegs/formats/board_list.h"

namespace pegbox::client {
namespace {

using Clock = std::chrono::steady_clock;

constexpr char kExportExamples[] = R"(Examples:
  pegbox export --all --size 3x3 --rules classic --output 3x3.csv
  pegbox export --file positions.tsv --output labels.jsonl
  pegbox export --sample 1000 --undrawn 24 --seed 7 --size 5x5 --rules classic --output s.csv --resume
  pegbox export --all --shape triangle15 --rules jumps-only)";

struct ExportOptions {
  bool all = false;
  std::optional<int64_t> sample;
  std::optional<int64_t> undrawn;
  std::optional<int64_t> seed = 0;
  BoxesInput boxes;
  PegsInput pegs;  // --rules serves both games, and its value is in `boxes`.
  Text output;
  Text format;
  bool resume = false;
  Seconds time_limit{10};
};

void AddExportOptions(OptionList& list, ExportOptions& options) {
  list.AddFlag("--all", options.all, "Every position of the grid or shape");
  list.AddInputFile("--file", "FILE", options.boxes.file, "The positions in a file");
  list.AddNumber("--sample", options.sample, 1, kMaxCount,
                 "This many positions, from played-out games");
  list.AddNumber("--undrawn", options.undrawn, 0, boxes::kMaxEdges,
                 "How many edges each of those has left");
  list.AddNumber("--seed", options.seed, 0, INT64_MAX, "Settles the sample (0)");
  AddGridOptions(list, options.boxes,
                 "alternating or classic; for pegs, free-removal or jumps-only");
  options.boxes.format_option = "--input-format";  // Here --format is that of the rows.
  AddReadingOptions(list, options.boxes, "--file");
  AddPegsOptions(list, options.pegs);
  list.AddOutputFile("-o,--output", options.output, "Where to write (standard output)",
                     {kPartialSuffix, kJobSuffix});
  list.AddChoice("--format", {"csv", "jsonl"}, options.format,
                 "The rows' format (csv, or jsonl for a .jsonl)");
  list.AddFlag("--resume", options.resume, "Finish an interrupted export");
  list.AddTime("--time-limit", options.time_limit, "After this a position is left unsolved");
  list.Excludes("--sample", "--all");
  list.Excludes("--sample", "--file");
  list.Excludes("--file", "--all");
  list.Needs("--sample", "--undrawn");
  list.Needs("--undrawn", "--sample");
  list.Needs("--seed", "--sample");
  list.Needs("--resume", "--output");
}

RowFormat FormatOf(const ExportOptions& options, const Context& context) {
  const std::string name = options.output.value_or("");
  const bool implied = context.json || name.ends_with(".jsonl") || name.ends_with(".ndjson");
  return (options.format ? options.format == "jsonl" : implied) ? RowFormat::kJsonLines
                                                                : RowFormat::kCsv;
}

bool IsOfPegs(const ExportOptions& options) {
  const PegsInput& input = options.pegs;
  return input.shape || input.shape_file || input.weights || input.weight_set ||
         !input.symbols.are_usual() || options.boxes.rules == Name(pegs::Rules::kFreeRemoval) ||
         options.boxes.rules == Name(pegs::Rules::kJumpsOnly);
}

PositionSource LoadPositions(const ExportOptions& options) {
  if (options.boxes.file) return PositionsInFile(options.boxes, options.resume);
  const boxes::Position empty = formats::EmptyGame(ParseGameOptions(options.boxes)).position();
  if (options.all) return WholeTable(empty);
  if (options.sample) return Sample(empty, *options.sample, *options.undrawn, *options.seed);
  throw InvalidArgument("export needs its positions: --all, --file FILE or --sample N");
}

std::unique_ptr<ExportJob> MakeJob(const ExportOptions& options, RowFormat format,
                                   Connection& connection) {
  if (!IsOfPegs(options)) {
    const auto time_limit = options.all ? std::nullopt : std::optional(options.time_limit);
    return MakePositionJob(LoadPositions(options), format, time_limit, connection);
  }
  const Text& file = options.boxes.file;
  if ((!options.all && !file) || options.boxes.size) {
    throw InvalidArgument("boards of pegs are exported with --all or --file, and without --size");
  }
  PegsInput input = options.pegs;
  input.rules = options.boxes.rules;
  const PegsSetup setup = LoadPegs(input);
  if (!file) return MakeBoardJob(setup, std::nullopt, format, connection);
  const auto read = [&] {
    return ReadBoardList(ReadFoldedText(*file), setup.game.shape(), input.symbols);
  };
  return MakeBoardJob(setup, NamingTheFile(*file, read), format, connection);
}

// A position takes from nanoseconds to seconds. Batches of about a second keep the rows flowing.
size_t NextBatchSize(size_t size, Seconds taken) {
  if (taken < Seconds(0.4)) return std::min(size * 4, kMaxBatch);
  return taken > Seconds(2) ? std::max<size_t>(size / 4, 1) : size;
}

struct Destination {
  std::function<void(std::string_view)> write;
  bool is_file = false;
  std::optional<uint64_t> rows_kept = {};  // From an earlier run, which also wrote the header.
};

// Returns how many positions were left unsolved.
uint64_t WriteRows(ExportJob& job, const ExportOptions& options, const Destination& destination) {
  const uint64_t total = job.RowCount();
  Rows rows = {job.Header()};
  if (destination.rows_kept) {
    rows = {"", *destination.rows_kept};
    Note(fmt::format("resuming after {} of {} positions", rows.count, total));
  }
  // The line would be in the way of rows that go to the same terminal.
  const ProgressLine progress(destination.is_file || isatty(STDOUT_FILENO) == 0);
  const auto show_progress = [&] {
    progress.Show(fmt::format("{} of {} positions, {}%", rows.count, total,
                              100 * rows.count / std::max<uint64_t>(total, 1)));
  };
  rows.flush = [&] {
    destination.write(rows.text);
    rows.text.clear();
    show_progress();
  };
  show_progress();
  // Only large batches make the server build the table that answers all the rest.
  for (size_t batch_size = options.all ? kMaxBatch : 16; rows.count < total; rows.flush()) {
    const Clock::time_point start = Clock::now();
    job.AddRows(std::min<uint64_t>(batch_size, total - rows.count), rows);
    if (!options.all) batch_size = NextBatchSize(batch_size, Clock::now() - start);
  }
  rows.flush();  // This writes the header when there are no positions.
  return rows.unsolved;
}

uint64_t WriteToStream(ExportJob& job, const ExportOptions& options) {
  if (options.resume) {
    throw InvalidArgument("{} is not a regular file, so --resume cannot read it back",
                          FileName(*options.output));
  }
  OutputStream stream(*options.output, "w");
  return WriteRows(job, options, {[&](std::string_view rows) { stream.Write(rows); }});
}

uint64_t WriteToFile(ExportJob& job, const ExportOptions& options, RowFormat format) {
  const std::string& path = *options.output;
  // This is a success, so that a script that repeats one line until it succeeds comes to an end.
  if (options.resume && PartialFile::IsFinished(path)) {
    Note(
        fmt::format("nothing to resume: {} exists, and has no .partial file. It is left alone, "
                    "and was not compared with these options; drop --resume to replace it",
                    FileName(path)));
    return 0;
  }
  PartialFile file(path, options.resume);
  const uint64_t unsolved = WriteRows(job, options,
                                      {.write = [&](std::string_view rows) { file.Append(rows); },
                                       .is_file = true,
                                       .rows_kept = BeginOrResume(job, format, file)});
  file.Finish();
  Note(fmt::format("wrote {} positions to {}", job.RowCount(), FileName(path)));
  return unsolved;
}

int RunExport(const ExportOptions& options, const Context& context) {
  const RowFormat format = FormatOf(options, context);
  const std::unique_ptr<ExportJob> job = MakeJob(options, format, context.connection);
  uint64_t unsolved = 0;
  if (!options.output || options.output == "-") {
    unsolved = WriteRows(*job, options, {Write});
  } else if (IsStream(*options.output)) {
    unsolved = WriteToStream(*job, options);
  } else {
    unsolved = WriteToFile(*job, options, format);
  }
  if (unsolved > 0) {
    Note(
        fmt::format("this run left {} unsolved, and marked them; each had the shortest of "
                    "--time-limit, --timeout and a server's --max-solve-time",
                    unsolved));
  }
  return kExitSuccess;
}

const CommandRegistration kExport({60, "export", "Label many positions with exact values",
                                   kExportExamples},
                                  AddExportOptions, RunExport);

}  // namespace
}  // namespace pegbox::client
