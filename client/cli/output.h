// Results go to standard output, and everything else to standard error.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "client/pictures/canvas.h"

namespace pegbox::client {

// These throw std::system_error when the output cannot be written.
void Write(std::string_view text);
// The picture and a blank line, in colour where that is wanted.
void Show(const pictures::Canvas& picture);

template <typename... Args>
void PrintLine(fmt::format_string<Args...> format, Args&&... args) {
  Write(fmt::format(format, std::forward<Args>(args)...) + '\n');
}

// A line on standard error.
void Note(std::string_view message);

// A path or a server's message as it is, or quoted if it could steer a terminal.
std::string Printable(std::string_view text);

}  // namespace pegbox::client
