#include "client/cli/export/resume.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <system_error>

#include "client/cli/export/gzip.h"
#include "client/cli/files.h"
#include "client/cli/output.h"
#include "server/base/quote.h"

namespace pegbox::client {
namespace {

constexpr size_t kMaxQuotedBytes = 500;

// Reads back whole rows, each with its line end.
class RowReader {
 public:
  RowReader(std::istream& file, RowFormat format) : format_(format), file_(file) {}

  std::optional<std::string_view> Next() {
    row_.clear();
    // In CSV, a line break after an odd number of quotes is inside an id.
    for (bool in_quotes = false; std::getline(file_, line_) && !file_.eof();) {
      row_.append(line_).push_back('\n');
      if (format_ == RowFormat::kCsv) in_quotes ^= std::ranges::count(line_, '"') % 2 == 1;
      if (!in_quotes) return row_;
    }
    return std::nullopt;
  }

 private:
  RowFormat format_;
  std::istream& file_;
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
    if (legacy && kept.rows < job.RowCount() && !job.CanKeepLegacyRow(kept.rows, *row)) {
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

// The first member also has the header.
Kept FindMembersToKeep(const ExportJob& job, std::istream& file, RowFormat format) {
  Kept kept;
  while (const std::optional<std::string> member = ReadGzipMember(file)) {
    std::istringstream text(*member);
    RowReader reader(text, format);
    if (kept.bytes == 0 && !job.Header().empty()) reader.Next();
    while (reader.Next()) ++kept.rows;
    kept.bytes = file.tellg();
  }
  return kept;
}

Kept FindWhatToKeep(ExportJob& job, const FileForm& form, const std::string& path, bool legacy) {
  std::ifstream file(path, std::ios::binary);
  const Kept kept = form.gzip ? FindMembersToKeep(job, file, form.format)
                              : FindRowsToKeep(job, RowReader(file, form.format), legacy);
  if (!file.is_open() || file.bad()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + Printable(path));
  }
  if (kept.rows > form.shard.End(job.RowCount()) - form.shard.Begin(job.RowCount())) {
    throw InvalidArgument("it holds more rows than this export has; delete it");
  }
  return kept;
}

std::string JobLine(const std::string& description, const FileForm& form) {
  const Shard& shard = form.shard;
  return fmt::format(
      "{}{}, as {}{}", description,
      shard.count > 1 ? fmt::format(", part {} of {}", shard.number, shard.count) : "",
      form.format == RowFormat::kCsv ? "csv" : "jsonl", form.gzip ? " in gzip" : "");
}

}  // namespace

std::optional<uint64_t> BeginOrResume(ExportJob& job, const FileForm& form, PartialFile& file) {
  const std::string line = JobLine(job.Description(), form);
  Kept kept;
  if (const std::optional<std::string>& earlier = file.earlier_job()) {
    const bool legacy = earlier != line;
    if (legacy && earlier != JobLine(job.LegacyDescription(), form)) {
      throw InvalidArgument(
          "{} is the start of another export, {}, and this one is {}; use its options and the "
          "same inputs, or delete it",
          Printable(file.partial_path()), Quote(*earlier, kMaxQuotedBytes),
          Quote(line, kMaxQuotedBytes));
    }
    kept = NamingTheFile(file.partial_path(),
                         [&] { return FindWhatToKeep(job, form, file.partial_path(), legacy); });
  }
  file.Begin(line, kept.bytes);
  return kept.bytes > 0 ? std::optional(kept.rows) : std::nullopt;
}

}  // namespace pegbox::client
