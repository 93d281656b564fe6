#include "server/base/files/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {
namespace {

namespace fs = std::filesystem;

// As many as Linux follows.
constexpr int kMostSymbolicLinks = 40;
// Less whatever the umask takes away.
constexpr mode_t kNewFileMode = 0666;

[[noreturn]] void FailToWrite(const std::string& path, int cause = errno) {
  throw Error(ErrorCode::kUnavailable, fmt::format("cannot write {}: {}", Printable(path),
                                                   std::generic_category().message(cause)));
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
    if (links == kMostSymbolicLinks) FailToWrite(path, ELOOP);
    end = end.parent_path() / fs::read_symlink(end);
  }
  return end;
}

int OpenInPlace(const std::string& path) {
  const fs::path target = FollowLinks(path);
  // Opening /dev/stdout anew would start again at the top of a file that it is redirected to.
  if (IsDescriptor(target)) return fcntl(std::stoi(target.filename()), F_DUPFD_CLOEXEC, 0);
  return open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kNewFileMode);
}

fs::path FolderOf(const std::string& path) { return FollowLinks(path).parent_path() / "."; }

std::string TemporaryPathBeside(const std::string& path) {
  std::random_device random;
  return FolderOf(path) / fmt::format(".pegbox-{:08x}{:08x}", random(), random());
}

bool IsSameFile(const struct stat& one, const struct stat& other) {
  return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// The run that had the lock may have renamed the file between this one's open() and its flock().
bool TryLock(int descriptor, const std::string& path) {
  // A file system that has no locks fails in another way, and is used without one.
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat opened = {};
  struct stat named = {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         IsSameFile(opened, named);
}

}  // namespace

bool WouldOverwrite(const std::string& output, const std::string& input) {
  struct stat written = {};
  struct stat read = {};
  // A terminal can be both read and written, and loses nothing by it.
  return stat(output.c_str(), &written) == 0 && S_ISREG(written.st_mode) &&
         (input == "-" ? fstat(STDIN_FILENO, &read) : stat(input.c_str(), &read)) == 0 &&
         IsSameFile(written, read);
}

bool IsStream(const std::string& path) {
  std::error_code missing;
  return fs::is_other(path, missing) || IsDescriptor(FollowLinks(path));
}

OpenFile::OpenFile(const std::string& path) : OpenFile(path, OpenInPlace(path)) {}

OpenFile::OpenFile(const std::string& name, int descriptor) : name_(name), descriptor_(descriptor) {
  if (descriptor_ < 0) FailToWrite(name_);
}

OpenFile::~OpenFile() { close(descriptor_); }

void OpenFile::Append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) FailToWrite(name_);
    bytes.remove_prefix(count);
  }
}

StagedFile::StagedFile(const std::string& path)
    : StagedFile(path, TemporaryPathBeside(path), true) {}

StagedFile::StagedFile(std::string path, const std::string& staging_path, bool is_temporary)
    : OpenFile(is_temporary ? path : staging_path,
               open(staging_path.c_str(),
                    O_RDWR | O_CREAT | O_CLOEXEC | (is_temporary ? O_EXCL : 0), kNewFileMode)),
      path_(std::move(path)),
      staging_path_(staging_path),
      is_temporary_(is_temporary) {
  if (!TryLock(descriptor_, staging_path_)) {
    throw Error(ErrorCode::kUnavailable, "another run is writing " + Printable(staging_path_));
  }
  // The contents are as private as the file that they will replace, but their owner can resume
  // them.
  CopyModeOfTarget(S_IRUSR | S_IWUSR);
}

StagedFile::~StagedFile() {
  if (is_temporary_) unlink(staging_path_.c_str());
}

bool StagedFile::Read(uint64_t offset, std::span<uint8_t> bytes) const {
  const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (count < 0) FailToWrite(name_);
  return count == std::ssize(bytes) || (count > 0 && Read(offset + count, bytes.subspan(count)));
}

void StagedFile::Write(uint64_t offset, std::span<const uint8_t> bytes) {
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) FailToWrite(name_);
  Append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void StagedFile::Resize(uint64_t bytes) {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) FailToWrite(name_);
  Write(bytes, {});
}

void StagedFile::Sync() {
  if (fsync(descriptor_) != 0) FailToWrite(name_);
}

void StagedFile::Commit(IfExists if_exists) {
  CopyModeOfTarget(0);
  Sync();
  const std::string target = FollowLinks(path_);
  if (if_exists == IfExists::kFail) {
    if (renameat2(AT_FDCWD, staging_path_.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) == 0)
      return;
    if (fs::exists(target)) FailToWrite(path_, EEXIST);  // NFS lacks that kind of rename.
  }
  if (rename(staging_path_.c_str(), target.c_str()) == 0) return;
  if (errno == EXDEV && !is_temporary_) {  // A link leads to another file system.
    StagedFile beside(path_);
    CopyTo(beside);
    beside.Commit();
  } else if (errno == EBUSY || errno == EPERM) {  // It is mounted by itself, or is another's.
    OpenFile in_place(path_);
    CopyTo(in_place);
  } else {
    FailToWrite(path_);
  }
  unlink(staging_path_.c_str());
}

void StagedFile::CopyModeOfTarget(unsigned extra_mode) const {
  struct stat status = {};
  if (stat(path_.c_str(), &status) != 0) return;
  // Only root may give a file away, but any member of its group may keep that.
  [[maybe_unused]] const bool owned = fchown(descriptor_, status.st_uid, status.st_gid) == 0 ||
                                      fchown(descriptor_, geteuid(), status.st_gid) == 0;
  fchmod(descriptor_, (status.st_mode & 0777) | extra_mode);
}

void StagedFile::CopyTo(OpenFile& other) const {
  std::array<char, 1 << 16> block;
  for (off_t offset = 0;
       const ssize_t count = pread(descriptor_, block.data(), block.size(), offset);
       offset += count) {
    if (count < 0) FailToWrite(path_);
    other.Append({block.data(), static_cast<size_t>(count)});
  }
}

void WriteFile(const std::string& path, std::string_view contents, IfExists if_exists) {
  if (IsStream(path)) return OpenFile(path).Append(contents);
  if (fs::exists(path) && if_exists == IfExists::kReplace) {
    // Renaming would replace even a file that is protected against writing.
    if (access(path.c_str(), W_OK) != 0) FailToWrite(path);
    if (access(FolderOf(path).c_str(), W_OK) != 0) return OpenFile(path).Append(contents);
  }
  StagedFile file(path);
  file.Append(contents);
  file.Commit(if_exists);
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

}  // namespace pegbox
