#include "server/base/text/file.h"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "server/base/error.h"

namespace pegbox::text {
namespace {

Error CannotRead() {
  return InvalidArgument("cannot read it: {}", std::generic_category().message(errno));
}

void CheckSize(size_t bytes) {
  if (bytes > kMaxFileBytes) throw FileTooLarge();
}

std::string ReadAll(std::FILE* file) {
  std::string bytes;
  // A pipe has no size, and is refused only once too much has arrived.
  if (struct stat status = {}; fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
    CheckSize(status.st_size);
    bytes.reserve(status.st_size);
  }
  std::array<char, 1 << 16> block;
  while (const size_t count = std::fread(block.data(), 1, block.size(), file)) {
    CheckSize(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file) != 0) throw CannotRead();
  return bytes;
}

}  // namespace

std::string ReadFile(const std::string& path) {
  if (path == "-") return ReadAll(stdin);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) throw CannotRead();
  return ReadAll(file.get());
}

}  // namespace pegbox::text
