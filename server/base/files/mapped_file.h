// A read-only memory-mapped file that is safe to use even if the file changes on disk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace pegbox {

// The kernel loads and evicts the file's pages on demand. Thread-safe.
class MappedFile {
 public:
  // Throws an Error of kInvalidArgument that gives the reason, without the path.
  explicit MappedFile(const std::string& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  // The file's size when it was opened.
  size_t size() const { return size_; }

  // Copies the bytes at `offset`, and may wait for the disk. Returns false if they lie outside the
  // file, if the file has since been truncated, or if the disk fails (SIGBUS is caught). Callers
  // only ever get copies, so bytes that they have validated cannot change afterwards.
  [[nodiscard]] bool Read(uint64_t offset, std::span<uint8_t> bytes) const;

 private:
  void* start_ = nullptr;
  size_t size_ = 0;
};

}  // namespace pegbox
