#include "client/cli/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <system_error>

#include "client/cli/output.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

namespace fs = std::filesystem;

using Writer = std::function<void(OutputStream&)>;

// As many as Linux follows.
constexpr int kMaxLinks = 40;

[[noreturn]] void Fail(const std::string& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), "cannot write " + Printable(path));
}

bool IsDescriptor(const fs::path& path) {
  std::error_code missing;
  return fs::equivalent(path.parent_path(), "/proc/self/fd", missing) && fs::exists(path, missing);
}

// Where the symbolic links from `path` end, which need not exist yet. A link that stands for an
// open descriptor is not followed, since replacing its file would cut the descriptor off.
fs::path FollowLinks(const std::string& path) {
  fs::path end = path;
  std::error_code missing;
  for (int links = 0; fs::is_symlink(end, missing) && !IsDescriptor(end); ++links) {
    if (links == kMaxLinks) Fail(path, ELOOP);
    end = end.parent_path() / fs::read_symlink(end);
  }
  return end;
}

std::FILE* Open(const std::string& path, const char* mode) {
  const fs::path target = FollowLinks(path);
  // Opening /dev/stdout anew would start again at the top of a file that it is redirected to.
  if (IsDescriptor(target)) return fdopen(dup(std::stoi(target.filename())), "w");
  return std::fopen(path.c_str(), mode);
}

mode_t NewFileMode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

void WriteInPlace(const std::string& path, const Writer& write) {
  OutputStream file(path, "w");
  write(file);
}

// Writes a temporary file beside the target, and renames it once it is whole. A file that may be
// written but not replaced, being in a closed folder or mounted by itself, is written in place.
void Replace(const std::string& path, const Writer& write) {
  const fs::path target = FollowLinks(path);
  std::string temporary = target.parent_path() / ".pegbox-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0 && (errno == EACCES || errno == EROFS)) return WriteInPlace(path, write);
  if (descriptor < 0) Fail(path);
  try {
    OutputStream file(path, descriptor);
    fchmod(descriptor, NewFileMode());
    CopyMode(path, descriptor);
    write(file);
    file.Sync();
    if (rename(temporary.c_str(), target.c_str()) == 0) return;
    if (errno != EBUSY && errno != EPERM) Fail(path);
  } catch (...) {
    unlink(temporary.c_str());
    throw;
  }
  unlink(temporary.c_str());
  WriteInPlace(path, write);
}

void CopyContents(const std::string& source, OutputStream& file) {
  std::ifstream stream(source, std::ios::binary);
  std::array<char, 1 << 16> block;
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    file.Write({block.data(), static_cast<size_t>(stream.gcount())});
  }
  if (!stream.eof()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + Printable(source));
  }
}

}  // namespace

bool WouldOverwrite(const std::string& output, const std::string& input) {
  struct stat written = {};
  struct stat read = {};
  // A terminal can be both read and written, and loses nothing by it.
  return stat(output.c_str(), &written) == 0 && S_ISREG(written.st_mode) &&
         (input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) == 0 &&
         written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

bool IsStream(const std::string& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || IsDescriptor(FollowLinks(path));
}

OutputStream::OutputStream(std::string path, const char* mode)
    : path_(std::move(path)), file_(Open(path_, mode), std::fclose) {
  if (!file_) Fail(path_);
}

OutputStream::OutputStream(std::string path, int descriptor)
    : path_(std::move(path)), file_(fdopen(descriptor, "w"), std::fclose) {
  if (!file_) Fail(path_);
}

void OutputStream::Write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0) {
    Fail(path_);
  }
}

void OutputStream::Sync() const {
  if (fsync(descriptor()) != 0) Fail(path_);
}

void WriteFile(const std::string& path, std::string_view contents) {
  const Writer write = [&](OutputStream& file) { file.Write(contents); };
  if (IsStream(path)) return WriteInPlace(path, write);
  // Renaming would replace even a file that is protected against writing.
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) Fail(path);
  Replace(path, write);
}

void MoveFile(const std::string& source, const std::string& path) {
  if (rename(source.c_str(), FollowLinks(path).c_str()) == 0) return;
  // A link can lead to another file system, which a file cannot be renamed to.
  if (errno != EXDEV && errno != EBUSY) Fail(path);
  Replace(path, [&](OutputStream& file) { CopyContents(source, file); });
  fs::remove(source);
}

void PrepareFolder(const std::string& folder, std::string_view prefix, std::string_view suffix) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), R_OK | W_OK | X_OK) != 0) {
    error.assign(errno, std::generic_category());
  }
  if (error) throw InvalidArgument("cannot save in {}: {}", Printable(folder), error.message());
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const std::string name = file.path().filename();
    if (!name.starts_with(prefix) || !name.ends_with(suffix)) continue;
    throw InvalidArgument("{} already holds such files as {}; choose another folder",
                          Printable(folder), Printable(name));
  }
}

void CopyMode(const std::string& model, int descriptor, unsigned extra_mode) {
  struct stat status = {};
  if (stat(model.c_str(), &status) != 0) return;
  // Only root may give a file away, but any member of its group may keep that.
  [[maybe_unused]] const bool owned = fchown(descriptor, status.st_uid, status.st_gid) == 0 ||
                                      fchown(descriptor, geteuid(), status.st_gid) == 0;
  fchmod(descriptor, (status.st_mode & 0777) | extra_mode);
}

}  // namespace pegbox::client
