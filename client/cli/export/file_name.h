// Relates an output file's extension to its format.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/cli/export/jobs/labels.h"

namespace pegbox::client {

// Returns JSON Lines for a name like "a.jsonl" or, with `gzip`, "a.jsonl.gz". Otherwise returns
// CSV.
RowFormat FormatImpliedBy(std::string_view name, bool gzip);

// A warning if the extension would make other programs mistake the file's format, or else nothing.
std::optional<std::string> FileNameWarning(std::string_view name, RowFormat format, bool gzip);

}  // namespace pegbox::client
