#include "client/cli/terminal/output.h"

#include <fmt/ranges.h>

#include <array>
#include <cstdio>
#include <system_error>

namespace pegbox::client {

void Write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

void Show(const pictures::Canvas& picture) {
  Write(picture.Render(pictures::WantsColour()) + '\n');
}

std::string FormatForCli(std::string_view text, const std::optional<Remedy>& remedy,
                         std::string_view format_option) {
  if (!remedy) return std::string(text);
  // In the order of Remedy::Option.
  const std::array<std::string_view, 6> names = {
      "--size",      "--rules", "--to-move",
      format_option, "--game",  "the server a longer --max-solve-time"};
  const std::string_view name = names[remedy->option];
  if (remedy->values.empty()) return fmt::format("{}; give {}", text, name);
  return fmt::format("{}; give {} {}", text, name,
                     fmt::join(remedy->values, fmt::format(" or {} ", name)));
}

void Note(std::string_view message) {
  std::fputs(fmt::format("pegbox: {}\n", message).c_str(), stderr);
}

}  // namespace pegbox::client
