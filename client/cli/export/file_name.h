// What an output's name says of its content.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/cli/export/jobs/labels.h"

namespace pegbox::client {

// JSON Lines for such as "a.jsonl" and, if it is to be gzipped, "a.jsonl.gz". Otherwise CSV.
RowFormat FormatImpliedBy(std::string_view name, bool gzip);

// A sentence, if other programs would take a file of this name for something else.
std::optional<std::string> WhyNameMisleads(std::string_view name, RowFormat format, bool gzip);

}  // namespace pegbox::client
