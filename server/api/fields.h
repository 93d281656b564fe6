// Places an error at the field of the request that caused it.
#pragma once

#include <string_view>

#include "server/base/error.h"

namespace pegbox::api {

// Returns what `read` makes of a field.
template <typename Read>
auto ReadField(std::string_view field, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw error.At(field);
  }
}

// Calls `read` on each item of a repeated field.
template <typename Items, typename Read>
void ReadEach(std::string_view field, const Items& items, Read read) {
  int index = 0;
  try {
    for (; index < items.size(); ++index) read(items[index]);
  } catch (const Error& error) {
    throw error.At(fmt::format("{}[{}]", field, index));
  }
}

inline void CheckBatchSize(std::string_view field, int size, int limit) {
  if (size > limit) {
    throw InvalidArgument("{}: a batch holds at most {}, and this one has {}; split it", field,
                          limit, size);
  }
}

}  // namespace pegbox::api
