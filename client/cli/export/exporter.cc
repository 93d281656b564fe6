#include "client/cli/export/exporter.h"

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "client/cli/export/file_name.h"
#include "client/cli/export/replicas.h"
#include "client/cli/files/files.h"
#include "client/cli/terminal/output.h"
#include "server/base/progress_display.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

std::ifstream OpenToRead(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), "cannot read " + Printable(path));
  return file;
}

std::istream& Rewound(std::istream& file) {
  file.clear();
  return file.seekg(0);
}

}  // namespace

Exporter::Exporter(ExportJob& job, const OutputFileSpec& form, std::optional<int64_t> calls_at_once,
                   Connection& connection)
    : job_(job),
      form_(form),
      calls_at_once_(calls_at_once),
      connection_(connection),
      begin_(form.shard.Begin(job.RowCount())),
      count_(form.shard.End(job.RowCount()) - begin_) {}

void Exporter::WriteTo(const Sink& sink, bool show_progress) {
  shows_progress_ = show_progress;
  WriteRest({}, sink);
}

void Exporter::WriteFile(const std::string& path, bool resume) {
  const uint64_t end = begin_ + count_;
  if (resume && PartialFile::IsFinished(path)) return FillIn(path, end, nullptr);
  KeptRows kept;
  {
    PartialFile file(path, resume);
    if (file.earlier_job() == FillInLine()) return FillIn(path, end, &file);
    if (const auto why = FileNameWarning(path, form_.format, form_.gzip)) {
      Note(fmt::format("warning: {}: {}", FileName(path), *why));
    }
    const std::string line = JobLine(job_, form_);
    kept = ReadUnfinished(job_, form_, line, file);
    if (kept.need_comparing) {
      std::ifstream rows = OpenToRead(file.partial_path());
      Naming(FileName(file.partial_path()) + " is the start of another export",
             [&] { Compare(rows, kept.count); });
    }
    file.Begin(line, kept.bytes);
    if (kept.bytes > 0) Note(fmt::format("resuming after {} of {} positions", kept.count, count_));
    WriteRest(kept, [&](std::string_view bytes) { file.Append(bytes); });
    file.Finish();
  }
  Note(fmt::format("wrote {} positions to {}", count_, FileName(path)));
  if (!kept.unsolved.empty()) FillIn(path, begin_ + kept.count, nullptr);
}

void Exporter::Solve(uint64_t count, const IndexOf& index_of, uint64_t done, const Sink& take) {
  if (count == 0) return;
  const BatchSizes sizes = job_.Prepare();
  const Replicas replicas = SurveyReplicas(connection_);
  const auto calls = static_cast<int>(calls_at_once_.value_or(replicas.calls_at_once));
  ProgressDisplay progress(shows_progress_ ? ProgressDisplay::Mode::kTerminalOnly
                                           : ProgressDisplay::Mode::kHidden);
  const uint64_t total = done + count;
  const auto advance = [&](uint64_t rows) {
    done += rows;
    progress.Show(static_cast<double>(done) / static_cast<double>(total),
                  fmt::format("{} of {} positions", done, total));
  };
  const auto write = [&](std::string_view text, uint64_t rows) {
    take(text);
    advance(rows);
  };
  advance(0);
  const UnsolvedCounts unsolved =
      RunPipeline(job_, {count, index_of, sizes, calls, std::min(replicas.count, calls), write,
                         [&] { connection_.CancelCalls(); }});
  unsolved_.late += unsolved.late;
  unsolved_.too_large += unsolved.too_large;
}

void Exporter::WriteRest(const KeptRows& kept, const Sink& sink) {
  const Sink write = Encoding(sink, kept.bytes == 0);
  if (kept.count == count_) write("");
  Solve(
      count_ - kept.count, [first = begin_ + kept.count](uint64_t n) { return first + n; },
      kept.count, write);
}

// The header waits for the first rows, so that a run that gets none leaves nothing.
Exporter::Sink Exporter::Encoding(const Sink& sink, bool with_header) const {
  return [sink, gzip = form_.gzip,
          header = with_header ? job_.Header() : ""](std::string_view text) mutable {
    const std::string headed = header.empty() ? "" : std::exchange(header, "").append(text);
    if (!headed.empty()) text = headed;
    sink(gzip ? GzipMember(text) : text);
  };
}

void Exporter::Compare(std::istream& file, uint64_t count) {
  RowReader reader(Rewound(file), form_);
  if (!job_.Header().empty()) reader.Next();
  uint64_t number = 0;
  Solve(
      count, [this](uint64_t n) { return begin_ + n; }, 0,
      [&](std::string_view text) {
        while (const size_t length = RowLength(text, form_.format)) {
          ++number;
          if (reader.Next() != text.substr(0, length)) {
            throw InvalidArgument(
                "row {} is not what these options give, so the weights, the rule or the shape "
                "differ",
                number);
          }
          text.remove_prefix(length);
        }
      });
}

// The file is copied to a partial one, with each unsolved row replaced. So it stays whole
// meanwhile, and an interrupted run can be resumed like any other.
void Exporter::FillIn(const std::string& path, uint64_t end, PartialFile* partial) {
  std::ifstream old_file = OpenToRead(path);
  KeptRows old;
  try {
    old = ReadFinished(job_, form_, old_file);
    if (old.need_comparing) Compare(old_file, count_);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInvalidArgument) throw;
    throw error.At(FileName(path) + " is not this export's file")
        .WithClause("write to another file, or drop --resume to replace it");
  }
  if (old.unsolved.empty() && partial == nullptr) {
    return Note(fmt::format("nothing to resume: {} holds all {} positions of this export",
                            FileName(path), count_));
  }

  std::optional<PartialFile> fresh;
  PartialFile& file = partial != nullptr ? *partial : fresh.emplace(path, /*resume=*/false);
  const KeptRows kept = ReadUnfinished(job_, form_, FillInLine(), file);
  file.Begin(FillInLine(), kept.bytes);
  uint64_t next = begin_ + kept.count;
  std::erase_if(old.unsolved, [&](uint64_t index) { return index < next || index >= end; });
  Note(fmt::format("solving the {} of {} positions that were left unsolved", old.unsolved.size(),
                   count_));

  RowReader old_rows(Rewound(old_file), form_);
  for (uint64_t skipped = 0; skipped < kept.count + (job_.Header().empty() ? 0 : 1); ++skipped)
    old_rows.Next();
  const Sink write = Encoding([&](std::string_view bytes) { file.Append(bytes); }, kept.bytes == 0);
  std::string text;
  const auto copy_until = [&](uint64_t index) {
    for (; next < index; ++next) {
      text += old_rows.Next().value();
      if (text.size() >= kMiB) write(std::exchange(text, ""));
    }
  };
  auto replaced = old.unsolved.begin();
  Solve(
      old.unsolved.size(), [&](uint64_t n) { return old.unsolved[n]; }, 0,
      [&](std::string_view rows) {
        while (const size_t length = RowLength(rows, form_.format)) {
          copy_until(*replaced++);
          old_rows.Next();
          ++next;
          text += rows.substr(0, length);
          rows.remove_prefix(length);
        }
        write(std::exchange(text, ""));
      });
  copy_until(begin_ + count_);
  write(text);
  file.Finish();
}

}  // namespace pegbox::client
