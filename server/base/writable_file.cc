#include "server/base/writable_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox {
namespace {

std::string Failure(const char* action, const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  return fmt::format("cannot {} {}: {}", action, QuotePath(path), reason);
}

}  // namespace

WritableFile::WritableFile(std::string path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw Error(ErrorCode::kInvalidArgument, Failure("create", path_));
  // A file system that has no locks fails in another way, and is used without one.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw Error(ErrorCode::kUnavailable, "another process is writing " + QuotePath(path_));
  }
}

WritableFile::~WritableFile() { close(descriptor_); }

bool WritableFile::Read(uint64_t offset, std::span<uint8_t> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) Fail("read");
    if (count == 0) return false;
    offset += count;
    bytes = bytes.subspan(count);
  }
  return true;
}

void WritableFile::Write(uint64_t offset, std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) Fail("write");
    offset += count;
    bytes = bytes.subspan(count);
  }
}

void WritableFile::Resize(uint64_t bytes) {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) Fail("write");
}

void WritableFile::Sync() {
  if (fsync(descriptor_) != 0) Fail("write");
}

void WritableFile::MoveTo(const std::string& path) {
  Sync();
  if (std::rename(path_.c_str(), path.c_str()) != 0) Fail("rename");
  path_ = path;
}

void WritableFile::Fail(const char* action) const {
  throw Error(ErrorCode::kUnavailable, Failure(action, path_));
}

}  // namespace pegbox
