#include "client/cli/files/files.h"

#include "client/cli/terminal/output.h"
#include "server/base/files/gzip.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"

namespace pegbox::client {

std::string FileName(const std::string& path) {
  return path == "-" ? "standard input" : Printable(path);
}

std::string ReadInflated(const std::string& path) {
  std::string bytes = text::ReadFile(path);
  if (!IsGzipped(bytes)) return bytes;
  std::optional<std::string> inflated = Inflate(bytes, text::kMaxFileBytes);
  if (!inflated) throw text::FileTooLarge();
  return std::move(*inflated);
}

std::string ReadText(const std::string& path) { return text::Decode(text::ReadFile(path)); }

std::string ReadFoldedText(const std::string& path) { return text::Clean(text::ReadFile(path)); }

}  // namespace pegbox::client
