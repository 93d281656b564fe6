#include "client/cli/export/resume.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include "client/cli/files.h"
#include "client/cli/output.h"
#include "server/base/quote.h"

namespace pegbox::client {
namespace {

constexpr size_t kMaxQuotedBytes = 500;

// Reads back the whole rows of a file, each with its line end.
class RowReader {
 public:
  RowReader(const std::string& path, RowFormat format)
      : path_(path), format_(format), file_(path, std::ios::binary) {}

  std::optional<std::string_view> Next() {
    row_.clear();
    // In CSV, a line break after an odd number of quotes is inside an id.
    for (bool in_quotes = false; std::getline(file_, line_) && !file_.eof();) {
      row_.append(line_).push_back('\n');
      if (format_ == RowFormat::kCsv) in_quotes ^= std::ranges::count(line_, '"') % 2 == 1;
      if (!in_quotes) return row_;
    }
    if (file_.eof()) return std::nullopt;
    throw std::system_error(errno, std::generic_category(), "cannot read " + Printable(path_));
  }

 private:
  std::string path_;
  RowFormat format_;
  std::ifstream file_;
  std::string line_;
  std::string row_;
};

struct Kept {
  uint64_t bytes = 0;
  uint64_t rows = 0;
};

Kept FindRowsToKeep(ExportJob& job, RowReader reader, bool legacy) {
  const std::string header = job.Header();
  if (!header.empty() && reader.Next() != header) return {};
  Kept kept = {header.size()};
  while (const auto row = reader.Next()) {
    if (kept.rows == job.RowCount()) {
      throw InvalidArgument("it holds more rows than this export has; delete it");
    }
    if (legacy && !job.CanKeepLegacyRow(kept.rows, *row)) {
      Note(
          fmt::format("an earlier version wrote row {} differently, so the rows from there on are "
                      "written again",
                      kept.rows + 1));
      break;
    }
    kept.bytes += row->size();
    ++kept.rows;
  }
  return kept;
}

std::string JobLine(const std::string& description, RowFormat format) {
  return fmt::format("{}, as {}", description, format == RowFormat::kCsv ? "csv" : "jsonl");
}

}  // namespace

std::optional<uint64_t> BeginOrResume(ExportJob& job, RowFormat format, PartialFile& file) {
  const std::string line = JobLine(job.Description(), format);
  Kept kept;
  if (const std::optional<std::string>& earlier = file.earlier_job()) {
    const bool legacy = earlier != line;
    if (legacy && earlier != JobLine(job.LegacyDescription(), format)) {
      throw InvalidArgument(
          "{} is the start of another export, {}, and this one is {}; use its options and the "
          "same inputs, or delete it",
          Printable(file.partial_path()), Quote(*earlier, kMaxQuotedBytes),
          Quote(line, kMaxQuotedBytes));
    }
    kept = NamingTheFile(file.partial_path(), [&] {
      return FindRowsToKeep(job, RowReader(file.partial_path(), format), legacy);
    });
  }
  file.Begin(line, kept.bytes);
  return kept.bytes > 0 ? std::optional(kept.rows) : std::nullopt;
}

}  // namespace pegbox::client
