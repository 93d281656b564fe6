// A file that is written in place, for work that must survive a crash.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace pegbox {

// Every failure throws an Error that names the file: of kInvalidArgument if it cannot be opened,
// and otherwise of kUnavailable.
class WritableFile {
 public:
  // Opens the file as it is, or creates it. It fails while another WritableFile, in any process,
  // has the file open.
  explicit WritableFile(std::string path);
  ~WritableFile();
  WritableFile(const WritableFile&) = delete;
  WritableFile& operator=(const WritableFile&) = delete;

  // Returns false if the file ends first.
  [[nodiscard]] bool Read(uint64_t offset, std::span<uint8_t> bytes) const;
  void Write(uint64_t offset, std::span<const uint8_t> bytes);
  void Resize(uint64_t bytes);

  // Returns once the contents are on the disk.
  void Sync();
  // Syncs, and then replaces any file at `path` in one step.
  void MoveTo(const std::string& path);

 private:
  [[noreturn]] void Fail(const char* action) const;

  std::string path_;
  int descriptor_;
};

}  // namespace pegbox
