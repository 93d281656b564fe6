// Results go to standard output, and everything else to standard error.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "client/pictures/canvas.h"
#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::client {

// These throw std::system_error when the output cannot be written.
void Write(std::string_view text);
// Prints the picture and a blank line, in colour if pictures::WantsColour().
void Show(const pictures::Canvas& picture);

template <typename... Args>
void PrintLine(fmt::format_string<Args...> format, Args&&... args) {
  Write(fmt::format(format, std::forward<Args>(args)...) + '\n');
}

// Formats an error or a notice as a sentence that names the remedy as a command-line option.
// `format_option` is this command's option for the input file's format.
std::string FormatForCli(std::string_view text, const std::optional<Remedy>& remedy,
                         std::string_view format_option = "--format");

// Prints a line on standard error.
void Note(std::string_view message);

}  // namespace pegbox::client
