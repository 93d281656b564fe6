// The interface that produces an export's rows, independent of where they are written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pegbox::client {

// The most edges or cells for an export of every position, which has 2^edges or 2^cells rows.
inline constexpr int kMaxTableBits = 32;

// The rows of one batch.
struct Rows {
  // A row that is marked as unsolved because time ran out: its index in the batch, and its range of
  // bytes in `text`.
  struct TimedOutRow {
    uint64_t index;
    size_t begin;
    size_t end;
  };

  std::string text;
  std::vector<TimedOutRow> late = {};
  // How many other rows are marked as unsolved because their positions exceed the exact solver's
  // limits.
  uint64_t too_large = 0;
};

// How many rows to ask for in one call, at first and at most. If the two differ, the size adapts to
// how long the calls take.
struct BatchSizes {
  size_t first;
  size_t most;
  // Fewer rows would leave several calls waiting for the same game to be played.
  size_t least = 1;
};

// The first batch size when a row may take anything from nanoseconds to seconds. It is small so
// that the first rows do not wait for many others.
inline constexpr size_t kCautiousBatch = 16;

// How a row from an earlier run compares with the row that this export would write.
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

  // Identifies the export in its job line (see partial_file.h). Two exports with the same
  // description have the same rows, except for which positions they leave unsolved.
  virtual std::string Description() = 0;

  // Checks the position and the format of a row that an earlier run wrote at this index, without
  // solving it again.
  virtual RowState Check(uint64_t index, std::string_view row) const = 0;
  // Whether a row contains every input that its answer depends on. If not, as with peg weights,
  // only solving the row again can show that it belongs to this export.
  virtual bool RowsIncludeAllInputs() const = 0;
};

}  // namespace pegbox::client
