// Reads the files that flags name. A failure is an Error that names the flag and the file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/app/flags.h"
#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/file.h"

namespace pegbox::app {

// Reads the file, and returns read(bytes).
template <typename Read>
auto ReadFlagFile(std::string_view flag, const std::string& path, Read read) {
  try {
    return read(text::ReadFile(path));
  } catch (const Error& error) {
    throw error.At(fmt::format("{} {}", flag, QuotePath(path)));
  }
}

// Loads the weight sets of --weight-set. Each item is NAME=FILE.
engine::WeightSets LoadWeightSets(const std::vector<std::string>& items);

}  // namespace pegbox::app
