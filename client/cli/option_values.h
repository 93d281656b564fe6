// Reads the value of an option. Both throw an Error of kInvalidArgument that starts with `name`.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/options.h"

namespace pegbox::client {

int64_t ParseNumberOption(const std::string& name, const std::string& text, int64_t min,
                          int64_t max);

// From 1 ms to 1,000,000 s, or 0 where that is allowed.
Seconds ParseTimeOption(const std::string& name, const std::string& text, bool may_be_zero = false);

}  // namespace pegbox::client
