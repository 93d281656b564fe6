// One of the equal runs of rows into which --shard cuts an export.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/terminal/option_values.h"
#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::client {

struct Shard {
  // The most shards. With at most 2^32 rows, rows times shards stays far below 2^64.
  static constexpr int64_t kMaxCount = 1'000'000;

  // From such as "2/8".
  static Shard Parse(const std::string& text) {
    const size_t slash = text.find('/');
    if (slash == std::string::npos) {
      throw InvalidArgument("--shard: {} is not K/N, such as 2/8 for the second of eight parts",
                            Quote(text));
    }
    const int64_t count = ParseNumberOption("--shard's N", text.substr(slash + 1), 1, kMaxCount);
    return {ParseNumberOption("--shard's K", text.substr(0, slash), 1, count), count};
  }

  // The shard's first row, and the row after its last, in an export of `rows` rows.
  uint64_t Begin(uint64_t rows) const {
    return rows / rows_together * (number - 1) / count * rows_together;
  }
  uint64_t End(uint64_t rows) const {
    return rows / rows_together * number / count * rows_together;
  }

  int64_t number = 1;
  int64_t count = 1;
  // The rows come in groups of this size, which no shard divides.
  uint64_t rows_together = 1;
};

}  // namespace pegbox::client
