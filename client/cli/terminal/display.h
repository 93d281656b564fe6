// The options that say how much of an answer to show.
#pragma once

#include <string>
#include <string_view>

#include "client/cli/terminal/option_values.h"
#include "server/base/error.h"

namespace pegbox::client {

struct DisplayOptions {
  bool explain = false;
  Text svg;
};

// Throws an Error of kInvalidArgument for what cannot be shown.
inline void CheckDisplay(const DisplayOptions& display) {
  if (display.svg == "-") {
    throw InvalidArgument("--svg needs a file's name, since the answer goes to standard output");
  }
}

}  // namespace pegbox::client
