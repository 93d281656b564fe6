// What an export writes, apart from where it goes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace pegbox::client {

// A whole table has 2^edges or 2^cells rows.
inline constexpr int kMaxTableBits = 32;

// Rows that are ready, and where they go.
struct Rows {
  std::string text;
  uint64_t count = 0;  // Includes those already written.
  uint64_t unsolved = 0;
  std::function<void()> flush = {};  // Writes and clears `text`.
};

class ExportJob {
 public:
  virtual ~ExportJob() = default;

  // The first line of the output, or nothing.
  virtual std::string Header() const = 0;
  virtual uint64_t RowCount() const = 0;
  // Adds the next `count` rows, at most kMaxBatch. Flushes before any long wait.
  virtual void AddRows(size_t count, Rows& rows) = 0;

  // For the job line. Two exports with the same description have the same rows, except for which
  // positions they leave unsolved.
  virtual std::string Description() = 0;

  // The first release described some exports in words that missed changes to their rows, so the
  // rows that it left are checked, in order. A row that must be written again gives false, and one
  // that belongs to another data set throws an Error of kInvalidArgument.
  virtual std::string LegacyDescription() const = 0;
  virtual bool CanKeepLegacyRow(uint64_t index, std::string_view row) = 0;
};

}  // namespace pegbox::client
