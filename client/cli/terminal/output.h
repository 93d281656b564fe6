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
// The picture and a blank line, in colour where that is wanted.
void Show(const pictures::Canvas& picture);

template <typename... Args>
void PrintLine(fmt::format_string<Args...> format, Args&&... args) {
  Write(fmt::format(format, std::forward<Args>(args)...) + '\n');
}

// An error or a notice as a sentence that names the command's options. `format_option` is what the
// command calls the format of the file that it reads.
std::string InOptionNames(std::string_view text, const std::optional<Remedy>& remedy,
                          std::string_view format_option = "--format");

// A line on standard error.
void Note(std::string_view message);

}  // namespace pegbox::client
