// Helpers for CLI11, the library that parses every program's command line.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/look_alikes.h"

namespace pegbox {

// Adds an option that sets `value` to parse(text). An Error from `parse` gains the option's name.
// Look-alike characters, such as a no-break space, are first replaced with ASCII.
template <typename Value, typename Parse>
CLI::Option* AddParsed(CLI::App& app, const std::string& name, Value& value, Parse parse,
                       const std::string& description) {
  const auto set = [name, &value, parse](const std::string& text) {
    try {
      value = parse(text::FoldLookAlikes(text));
    } catch (const Error& error) {
      throw error.At(name);
    }
  };
  return app.add_option_function<std::string>(name, set, description);
}

// As app.parse(), but an unknown option is reported before any other fault. CLI11 takes the value
// of such an option for an argument of its own, and would complain of that instead.
template <typename... Arguments>
void ParseArguments(CLI::App& app, Arguments... arguments) {
  try {
    app.parse(std::move(arguments)...);
  } catch (const CLI::Success&) {
    throw;
  } catch (const std::exception&) {
    for (const std::string& word : app.remaining(/*recurse=*/true)) {
      if (!word.starts_with('-') || word == "--") continue;
      throw CLI::ExtrasError("there is no option " + Quote(word), CLI::ExitCodes::ExtrasError);
    }
    throw;
  }
}

}  // namespace pegbox
