// A file that is read through the kernel's page cache, and that may change while it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace pegbox {

// Maps a file for reading. Its pages are the kernel's to load and to drop. Thread-safe.
class MappedFile {
 public:
  // Throws an Error of kInvalidArgument that gives the reason, without the path.
  explicit MappedFile(const std::string& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  // As it was when the file was opened.
  size_t size() const { return size_; }

  // Copies the bytes at `offset`, and may wait for the disk. Returns false if they lie outside the
  // file, if the file has since been cut short, or if the disk fails. Nothing else reaches the
  // mapping, so bytes that a caller has checked cannot change afterwards.
  [[nodiscard]] bool Read(uint64_t offset, std::span<uint8_t> bytes) const;

 private:
  void* start_ = nullptr;
  size_t size_ = 0;
};

}  // namespace pegbox
