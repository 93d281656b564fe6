// Reads back the rows that an export wrote.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "client/cli/export/jobs/labels.h"
#include "client/cli/export/shard.h"
#include "server/base/files/gzip.h"

namespace pegbox::client {

// An output file's row format and compression, and which shard of the rows it holds.
struct OutputFileSpec {
  RowFormat format;
  bool gzip = false;
  Shard shard = {};
};

// The length of the first row of `text` with its line end, or 0 if that row is not whole.
size_t RowLength(std::string_view text, RowFormat format);

// Reads a file one row at a time, decompressing if necessary. A header counts as a row.
class RowReader {
 public:
  // The file must outlive the reader.
  RowReader(std::istream& file, const OutputFileSpec& form);

  // The next whole row, with its line end. It lasts until the next call.
  std::optional<std::string_view> Next();

  // A prefix of the file that holds only whole rows and, if it is gzipped, whole gzip members.
  struct Prefix {
    uint64_t bytes = 0;
    uint64_t rows = 0;
  };
  // The longest such prefix before the row that Next() last returned or, if Next() returned
  // nothing, in the whole file. A resumed export truncates the file to this prefix.
  Prefix valid_prefix() const { return valid_prefix_; }

 private:
  std::string_view ReadBlock();
  bool ReadMore();

  std::istream& file_;
  const RowFormat format_;
  std::optional<GzipReader> gzip_;
  std::string block_;
  std::string text_;
  size_t used_ = 0;  // Of `text_`.
  Prefix given_;     // Its bytes are those of the text.
  Prefix valid_prefix_;
};

}  // namespace pegbox::client
