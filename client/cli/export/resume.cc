#include "client/cli/export/resume.h"

#include <filesystem>
#include <fstream>

#include "client/cli/files/files.h"
#include "client/cli/terminal/output.h"
#include "server/base/quote.h"

namespace pegbox::client {
namespace {

constexpr size_t kMaxQuotedBytes = 500;

// Why a reading stopped before the file's end.
struct Mismatch {
  uint64_t row;  // From 1. The header is 0.
  RowState state;
};

KeptRows ReadRows(const ExportJob& job, const OutputFileSpec& form, std::istream& file,
                  std::optional<Mismatch>& mismatch) {
  const std::string header = job.Header();
  const uint64_t begin = form.shard.Begin(job.RowCount());
  RowReader reader(file, form);
  if (!header.empty()) {
    const auto first = reader.Next();
    if (first && first != header) mismatch = {0, RowState::kOtherExport};
    if (first != header) return {};
  }
  KeptRows kept;
  for (uint64_t index = begin; const auto row = reader.Next(); ++index) {
    const RowState state =
        index < form.shard.End(job.RowCount()) ? job.Check(index, *row) : RowState::kOtherExport;
    if (state == RowState::kUnsolved) kept.unsolved.push_back(index);
    if (state == RowState::kSolved || state == RowState::kUnsolved) continue;
    mismatch = {index - begin + 1, state};
    break;
  }
  kept.bytes = reader.valid_prefix().bytes;
  kept.count = reader.valid_prefix().rows - (header.empty() || kept.bytes == 0 ? 0 : 1);
  std::erase_if(kept.unsolved, [&](uint64_t index) { return index >= begin + kept.count; });
  return kept;
}

std::string Explain(const Mismatch& mismatch) {
  return mismatch.row == 0 ? "its first line is not this export's header"
                           : fmt::format("row {} is not what these options give", mismatch.row);
}

// Unfinished exports of format version 1 named a file or a game of pegs by a hash that differs from
// one compiler to another, and that missed changes to a weight set. So such a line shows only the
// format, and the rows themselves must show whose they are. Its other lines are still in use.
bool IsVersion1Line(std::string_view earlier, const OutputFileSpec& form) {
  return earlier.find(" with hash ") != std::string_view::npos && !form.gzip &&
         form.shard.count == 1 &&
         earlier.ends_with(form.format == RowFormat::kCsv ? "as csv" : "as jsonl");
}

}  // namespace

std::string JobLine(ExportJob& job, const OutputFileSpec& form) {
  const Shard& shard = form.shard;
  return fmt::format(
      "{}{}, as {}{}", job.Description(),
      shard.count > 1 ? fmt::format(", part {} of {}", shard.number, shard.count) : "",
      form.format == RowFormat::kCsv ? "csv" : "jsonl", form.gzip ? " in gzip" : "");
}

KeptRows ReadUnfinished(const ExportJob& job, const OutputFileSpec& form, const std::string& line,
                        const PartialFile& file) {
  const std::optional<std::string>& earlier = file.earlier_job();
  if (!earlier) return {};
  const std::string name = Printable(file.partial_path());
  if (earlier != line && !IsVersion1Line(*earlier, form)) {
    throw InvalidArgument(
        "{} is the start of another export, {}, and this one is {}; use its options and the "
        "same inputs, or delete it",
        name, Quote(*earlier, kMaxQuotedBytes), Quote(line, kMaxQuotedBytes));
  }
  std::ifstream rows(file.partial_path(), std::ios::binary);
  std::optional<Mismatch> mismatch;
  KeptRows kept = ReadRows(job, form, rows, mismatch);
  kept.need_comparing = earlier != line && !job.RowsIncludeAllInputs();
  if (!mismatch) return kept;
  if (earlier != line && mismatch->state != RowState::kOtherId) {
    throw InvalidArgument(
        "{} is the start of another export: {}; use its options and the same inputs, or delete it",
        name, Explain(*mismatch));
  }
  Note(fmt::format(
      "an earlier run wrote row {} differently, so the rows from there on are written again",
      mismatch->row));
  return kept;
}

KeptRows ReadFinished(const ExportJob& job, const OutputFileSpec& form, std::istream& file) {
  std::optional<Mismatch> mismatch;
  KeptRows kept = ReadRows(job, form, file, mismatch);
  if (mismatch) throw InvalidArgument("{}", Explain(*mismatch));
  const uint64_t count = form.shard.End(job.RowCount()) - form.shard.Begin(job.RowCount());
  if (kept.count != count) {
    throw InvalidArgument("it holds {} of the {} rows that these options give", kept.count, count);
  }
  file.clear();
  if (file.seekg(0, std::ios::end).tellg() != static_cast<std::streamoff>(kept.bytes)) {
    throw InvalidArgument("something else follows its rows");
  }
  kept.need_comparing = !job.RowsIncludeAllInputs();
  return kept;
}

}  // namespace pegbox::client
