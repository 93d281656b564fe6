// Sends an export's rows to a stream or a file, and goes on from what an earlier run left.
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

  // Without `calls_at_once` it makes enough calls for every replica.
  Exporter(ExportJob& job, const FileForm& form, std::optional<int64_t> calls_at_once,
           Connection& connection);

  void WriteTo(const Sink& sink, bool show_progress);
  // With `resume` it keeps every row that an earlier run solved, whether that run finished or not.
  // It then throws an Error of kInvalidArgument, and changes nothing, if the file is another
  // export's.
  void WriteFile(const std::string& path, bool resume);

  // The rows that this run marked as unsolved.
  const Unsolved& unsolved() const { return unsolved_; }

 private:
  using IndexOf = std::function<uint64_t(uint64_t)>;

  // Solves `count` rows, and gives their text to `take` in order. The progress line starts at
  // `done`.
  void Solve(uint64_t count, const IndexOf& index_of, uint64_t done, const Sink& take);
  void WriteRest(const KeptRows& kept, const Sink& sink);
  // Compresses the text if it should, and puts the header before the first rows.
  Sink Encoding(const Sink& sink, bool with_header) const;
  // Solves the file's first rows again, and throws if any of them differs.
  void Compare(std::istream& file, uint64_t count);
  // Solves the rows before `end` that a finished file has as unsolved. `partial` is null unless an
  // earlier run had begun that.
  void FillIn(const std::string& path, uint64_t end, PartialFile* partial);
  std::string FillInLine() { return JobLine(job_, form_) + ", filling in"; }

  ExportJob& job_;
  const FileForm form_;
  const std::optional<int64_t> calls_at_once_;
  Connection& connection_;
  const uint64_t begin_;
  const uint64_t count_;
  bool shows_progress_ = true;
  Unsolved unsolved_;
};

}  // namespace pegbox::client
