#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "client/cli/export/export_job.h"
#include "client/cli/export/partial_file.h"
#include "client/cli/files.h"
#include "client/cli/output.h"

namespace pegbox::client {
namespace {

using Clock = std::chrono::steady_clock;
using formats::RowFormat;

RowFormat FormatOf(const ExportOptions& options, const Context& context) {
  const std::string name = options.output.value_or("");
  const bool implied = context.json || name.ends_with(".jsonl") || name.ends_with(".ndjson");
  return (options.format ? options.format == "jsonl" : implied) ? RowFormat::kJsonLines
                                                                : RowFormat::kCsv;
}

// A line that rewrites itself, only where someone is watching and the rows go elsewhere.
class Progress {
 public:
  Progress(uint64_t total, bool rows_to_file)
      : total_(total),
        visible_(isatty(STDERR_FILENO) == 1 && (rows_to_file || isatty(STDOUT_FILENO) == 0)) {}
  ~Progress() { Draw(""); }

  void Update(uint64_t done) const {
    Draw(fmt::format("{} of {} positions, {}%", done, total_,
                     100 * done / std::max<uint64_t>(total_, 1))
             .c_str());
  }

 private:
  void Draw(const char* text) const {
    if (visible_) std::fprintf(stderr, "\r%-50s\r", text);
  }

  uint64_t total_;
  bool visible_;
};

// A position takes from nanoseconds to seconds. Batches of about a second keep the rows flowing.
size_t NextBatchSize(size_t size, Seconds taken) {
  if (taken < Seconds(0.4)) return std::min(size * 4, kMaxBatch);
  return taken > Seconds(2) ? std::max<size_t>(size / 4, 1) : size;
}

// Returns how many positions were left unsolved.
uint64_t WriteRows(const ExportJob& job, const ExportOptions& options,
                   std::optional<formats::PartialFile>& file) {
  const uint64_t lines_kept = file ? file->lines_kept() : 0;
  Rows rows = {job.header};
  if (lines_kept > 0) {
    rows = {"", lines_kept - (job.header.empty() ? 0 : 1)};
    Note(fmt::format("resuming after {} of {} positions", rows.count, job.count));
  }
  const Progress progress(job.count, file.has_value());
  rows.flush = [&] {
    file ? file->Append(rows.text) : Write(rows.text);
    rows.text.clear();
    progress.Update(rows.count);
  };
  progress.Update(rows.count);
  // Only large batches make the server build the table that answers all the rest.
  for (size_t batch_size = options.all ? kMaxBatch : 16; rows.count < job.count; rows.flush()) {
    const Clock::time_point start = Clock::now();
    job.add_rows(std::min<uint64_t>(batch_size, job.count - rows.count), rows);
    if (!options.all) batch_size = NextBatchSize(batch_size, Clock::now() - start);
  }
  rows.flush();  // The header, when there are no positions.
  return rows.unsolved;
}

}  // namespace

int Export(const ExportOptions& options, const Context& context) {
  const RowFormat format = FormatOf(options, context);
  const ExportJob job = PlanExport(options, format, context.connection);
  std::optional<formats::PartialFile> file;
  if (options.output && options.output != "-") {
    std::error_code missing;
    if (std::filesystem::equivalent(*options.output, options.boxes.file.value_or(""), missing)) {
      throw InvalidArgument("--output would replace the file that the positions come from");
    }
    // A success, so that a script that repeats one line until it succeeds comes to an end.
    if (options.resume && formats::PartialFile::IsFinished(*options.output)) {
      Note(
          fmt::format("nothing to resume: {} exists, and has no .partial file. It is left alone, "
                      "and was not compared with these options; drop --resume to replace it",
                      FileName(*options.output)));
      return kExitSuccess;
    }
    const std::string_view as = format == RowFormat::kCsv ? "csv" : "jsonl";
    file.emplace(*options.output, fmt::format("{}, as {}", job.description, as), options.resume);
  }
  const uint64_t unsolved = WriteRows(job, options, file);
  if (file) {
    file->Finish();
    Note(fmt::format("wrote {} positions to {}", job.count, FileName(*options.output)));
  }
  if (unsolved > 0) {
    Note(
        fmt::format("this run left {} unsolved, and marked them; each had the shortest of "
                    "--time-limit, --timeout and a server's --max-solve-time",
                    unsolved));
  }
  return kExitSuccess;
}

}  // namespace pegbox::client
