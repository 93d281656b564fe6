// The options that say how much of an answer to show.
#pragma once

#include <string>
#include <string_view>

#include "client/cli/options.h"
#include "server/base/error.h"

namespace pegbox::client {

struct Display {
  bool explain = false;
  Text svg;
};

// Adds --explain, with `explanation` as its help, and --svg.
inline void AddDisplayOptions(OptionList& list, Display& display, const std::string& explanation) {
  list.AddFlag("--explain", display.explain, explanation);
  list.AddOutputFile("--svg", display.svg, "Also draw it in this file");
}

// Throws an Error of kInvalidArgument for what cannot be shown.
inline void CheckDisplay(const Display& display) {
  if (display.svg == "-") {
    throw InvalidArgument("--svg needs a file's name, since the answer goes to standard output");
  }
}

}  // namespace pegbox::client
