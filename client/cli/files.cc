#include "client/cli/files.h"

#include <fstream>
#include <system_error>

#include "client/cli/output.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"

namespace pegbox::client {

std::string FileName(const std::string& path) {
  return path == "-" ? "standard input" : Printable(path);
}

std::string ReadText(const std::string& path) { return text::Clean(text::ReadFile(path)); }

void WriteFile(const std::string& path, std::string_view contents) {
  const std::string failure = "cannot write " + Printable(path);
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (file.fail()) throw std::system_error(errno, std::generic_category(), failure);
}

}  // namespace pegbox::client
