// Writes the files that the user names, so that no crash or full disk leaves one cut short under
// its own name. A failure throws an Error of kUnavailable that names the file.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace pegbox {

// Ends the name of a file that is unfinished, and that a later run can finish.
inline constexpr char kPartialSuffix[] = ".partial";

// Whether writing `output` would change the file `input`, under whatever names or links. An input
// of "-" is standard input.
bool WouldOverwrite(const std::string& output, const std::string& input);

// Whether `path` can only be written from start to end, and never replaced: a pipe, a device, or a
// descriptor of this process such as /dev/stdout.
bool IsStream(const std::string& path);

// An open file, which is written where it is.
class OpenFile {
 public:
  // Empties the file, or opens the stream.
  explicit OpenFile(const std::string& path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  void Append(std::string_view bytes);

 protected:
  // Takes over the descriptor, and fails if that is -1. `name` is for messages.
  OpenFile(const std::string& name, int descriptor);

  const std::string name_;
  const int descriptor_;
};

enum class IfExists { kReplace, kFail };

// A file that is written under another name, and takes its own in one step once it is whole. A file
// that it replaces passes on its mode and owner; a symbolic link stays, and its target is replaced.
class StagedFile : public OpenFile {
 public:
  // Stages the file at `staging_path`, which keeps what an earlier run wrote there and stays if
  // this one fails too. It fails while another StagedFile, in any process, has that path.
  StagedFile(std::string path, const std::string& staging_path)
      : StagedFile(std::move(path), staging_path, false) {}
  // Stages it under a new, hidden name beside the target, which is removed if this one fails.
  explicit StagedFile(const std::string& path);
  ~StagedFile();

  // Returns false if the file ends first.
  [[nodiscard]] bool Read(uint64_t offset, std::span<uint8_t> bytes) const;
  void Write(uint64_t offset, std::span<const uint8_t> bytes);
  // Append() goes on from the new end.
  void Resize(uint64_t bytes);
  // Returns once the contents are on the disk.
  void Sync();

  // Gives the file its name.
  void Commit(IfExists if_exists = IfExists::kReplace);

 private:
  StagedFile(std::string path, const std::string& staging_path, bool is_temporary);

  void CopyModeOfTarget(unsigned extra_mode) const;
  void CopyTo(OpenFile& other) const;

  const std::string path_;
  const std::string staging_path_;
  const bool is_temporary_;
};

// Gives `path` these contents, through a StagedFile. A stream is written in place, and so is a file
// that may be written but not replaced, being in a closed folder or mounted by itself.
void WriteFile(const std::string& path, std::string_view contents,
               IfExists if_exists = IfExists::kReplace);

// Makes a folder for files whose names start and end so. Throws an Error of kInvalidArgument if it
// cannot be written, or already holds such a file.
void PrepareFolder(const std::string& folder, std::string_view prefix, std::string_view suffix);

}  // namespace pegbox
