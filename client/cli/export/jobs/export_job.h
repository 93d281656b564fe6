// What an export writes, apart from where it goes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pegbox::client {

// A whole table has 2^edges or 2^cells rows.
inline constexpr int kMaxTableBits = 32;

// The rows of one batch.
struct Rows {
  // A row that is marked as unsolved because time ran out: its index in the batch, and its place in
  // `text`.
  struct Late {
    uint64_t index;
    size_t begin;
    size_t end;
  };

  std::string text;
  std::vector<Late> late = {};
  // How many more are marked so because no time would do.
  uint64_t too_large = 0;
};

// How many rows to ask for in one call. Where the two differ, the size follows the calls' times.
struct BatchSizes {
  size_t first;
  size_t most;
};

// Where a row takes from nanoseconds to seconds, the first rows should not wait for many others.
inline constexpr size_t kCautiousBatch = 16;

enum class RowState {
  kSolved,
  kUnsolved,
  kOtherId,  // The right position, under another id.
  kOtherExport,
};

class ExportJob {
 public:
  virtual ~ExportJob() = default;

  // The first line of the output, or nothing.
  virtual std::string Header() const = 0;
  virtual uint64_t RowCount() const = 0;
  // Called once, before Solve(). It may ask the server.
  virtual BatchSizes Prepare() = 0;
  // Thread-safe.
  virtual Rows Solve(std::span<const uint64_t> indexes) const = 0;

  // For the job line. Two exports with the same description have the same rows, except for which
  // positions they leave unsolved.
  virtual std::string Description() = 0;

  // Judges a row that an earlier run wrote at this index, by its question and its form.
  virtual RowState Check(uint64_t index, std::string_view row) const = 0;
  // Whether a row states all that its answer depends on. If not, only solving it again can show
  // that it is this export's.
  virtual bool RowsStateTheirQuestions() const = 0;
};

}  // namespace pegbox::client
