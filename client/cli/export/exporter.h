// Writes an export's rows to a stream or a file, and resumes an earlier run's file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client/cli/connection/connection.h"
#include "client/cli/export/pipeline.h"
#include "client/cli/export/resume.h"

namespace pegbox::client {

class Exporter {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  // If `calls_at_once` is unset, enough calls run concurrently to keep every replica busy.
  Exporter(ExportJob& job, const OutputFileSpec& form, std::optional<int64_t> calls_at_once,
           Connection& connection);

  void WriteTo(const Sink& sink, bool show_progress);
  // Writes the export to a file. With `resume`, keeps every row that an earlier run solved, whether
  // or not that run finished. If the file belongs to a different export, resuming throws an Error
  // of kInvalidArgument and changes nothing.
  void WriteFile(const std::string& path, bool resume);

  // The rows that this run marked as unsolved.
  const UnsolvedCounts& unsolved() const { return unsolved_; }

 private:
  using IndexOf = std::function<uint64_t(uint64_t)>;

  // Solves `count` rows, and gives their text to `take` in order. The progress line starts at
  // `done`.
  void Solve(uint64_t count, const IndexOf& index_of, uint64_t done, const Sink& take);
  void WriteRest(const KeptRows& kept, const Sink& sink);
  // Wraps `sink` in one that puts any header before the first rows, and compresses if gzip is on.
  Sink Encoding(const Sink& sink, bool with_header) const;
  // Solves the file's first rows again, and throws if any of them differs.
  void Compare(std::istream& file, uint64_t count);
  // Rewrites a finished file, solving the rows before index `end` that are marked as unsolved.
  // `partial` is the unfinished rewrite of an earlier run, or null.
  void FillIn(const std::string& path, uint64_t end, PartialFile* partial);
  std::string FillInLine() { return JobLine(job_, form_) + ", filling in"; }

  ExportJob& job_;
  const OutputFileSpec form_;
  const std::optional<int64_t> calls_at_once_;
  Connection& connection_;
  const uint64_t begin_;
  const uint64_t count_;
  bool shows_progress_ = true;
  UnsolvedCounts unsolved_;
};

}  // namespace pegbox::client
