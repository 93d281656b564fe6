// Decode() and FoldLookAlikes() in one step, for input that holds only numbers, moves or cells.
#pragma once

#include <string>
#include <utility>

#include "server/base/text/decode.h"
#include "server/base/text/look_alikes.h"

namespace pegbox::text {

inline std::string Clean(std::string bytes) {
  std::string text = Decode(std::move(bytes));
  if (!IsAscii(text)) text = FoldLookAlikes(text);
  return text;
}

}  // namespace pegbox::text
