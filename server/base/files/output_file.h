// Writes output files atomically, so that no crash or full disk leaves a truncated file under the
// final name. A failure throws an Error of kUnavailable that names the file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace pegbox {

// The suffix of an unfinished file, which a later run can resume.
inline constexpr char kPartialSuffix[] = ".partial";

// Whether writing `output` would change the file `input`, under whatever names or links. An input
// of "-" is standard input.
bool WouldOverwrite(const std::string& output, const std::string& input);

// Whether `path` can only be written from start to end, and never replaced: a pipe, a device, or a
// descriptor of this process such as /dev/stdout.
bool IsStream(const std::string& path);

// A file or stream that is written in place, with no atomic rename.
class OpenFile {
 public:
  // Creates or truncates the file, or opens the stream.
  explicit OpenFile(const std::string& path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  void Append(std::string_view bytes);

 protected:
  // Takes ownership of the descriptor, and throws if it is -1. `name` is for error messages.
  OpenFile(const std::string& name, int descriptor);

  const std::string name_;
  const int descriptor_;
};

enum class IfExists { kReplace, kFail };

// A file that is written under a staging name and atomically renamed by Commit(). It inherits the
// mode and owner of a file that it replaces. A symbolic link stays, and its target is replaced.
class StagedFile : public OpenFile {
 public:
  // Stages the file at `staging_path`, for resumable work: what an earlier run wrote there is kept,
  // and a failure does not remove it. Throws if another StagedFile, in any process, has that path.
  StagedFile(std::string path, const std::string& staging_path)
      : StagedFile(std::move(path), staging_path, false) {}
  // Stages the file under a new, hidden name beside the target, and removes it unless committed.
  explicit StagedFile(const std::string& path);
  ~StagedFile();

  // Returns false if the file ends first.
  [[nodiscard]] bool Read(uint64_t offset, std::span<uint8_t> bytes) const;
  void Write(uint64_t offset, std::span<const uint8_t> bytes);
  // Truncates or extends the file. Append() continues from the new end.
  void Resize(uint64_t bytes);
  // Returns once the contents are on the disk.
  void Sync();

  // Syncs the file and renames it to its final path.
  void Commit(IfExists if_exists = IfExists::kReplace);

 private:
  StagedFile(std::string path, const std::string& staging_path, bool is_temporary);

  void CopyModeOfTarget(unsigned extra_mode) const;
  void CopyTo(OpenFile& other) const;

  const std::string path_;
  const std::string staging_path_;
  const bool is_temporary_;
};

// Writes a whole file, through a StagedFile. A stream is written in place, and so is a file that
// cannot be replaced because its folder is read-only or the file is itself a mount point.
void WriteFile(const std::string& path, std::string_view contents,
               IfExists if_exists = IfExists::kReplace);

// Creates an output folder for files named PREFIX*SUFFIX. Throws an Error of kInvalidArgument if
// the folder cannot be written, or already holds such a file.
void PrepareFolder(const std::string& folder, std::string_view prefix, std::string_view suffix);

}  // namespace pegbox
