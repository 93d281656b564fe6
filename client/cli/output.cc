#include "client/cli/output.h"

#include <cstdio>
#include <system_error>

#include "server/base/quote.h"

namespace pegbox::client {

void Write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

void Show(const pictures::Canvas& picture) {
  Write(picture.Render(pictures::WantsColour()) + '\n');
}

void Note(std::string_view message) {
  std::fputs(fmt::format("pegbox: {}\n", message).c_str(), stderr);
}

std::string Printable(std::string_view text) {
  constexpr size_t kMaxBytes = 1200;
  return text.size() <= kMaxBytes && IsPrintable(text) ? std::string(text) : Quote(text, kMaxBytes);
}

}  // namespace pegbox::client
