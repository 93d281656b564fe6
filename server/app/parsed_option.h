// Options of the programs that pegbox's own parsers read.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "server/base/error.h"

namespace pegbox::app {

// Adds an option whose text `parse` turns into `value`, or refuses with the flag's name.
template <typename Value, typename Parse>
CLI::Option* AddParsed(CLI::App& app, const std::string& name, Value& value, Parse parse,
                       const std::string& description) {
  const auto set = [name, &value, parse](const std::string& text) {
    try {
      value = parse(text);
    } catch (const Error& error) {
      throw error.At(name);
    }
  };
  return app.add_option_function<std::string>(name, set, description);
}

}  // namespace pegbox::app
