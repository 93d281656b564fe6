// A long output file that takes its name only once it is whole, and that a later run can finish.
//
//   NAME.partial       the lines so far
//   NAME.partial.job   what they are the start of
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace pegbox::formats {

// Misuse throws an Error of kInvalidArgument, and a failure to write throws std::system_error.
class PartialFile {
 public:
  // `job` describes the whole output. Lines left by an earlier run are never thrown away: with
  // `resume` and the same job they are kept, and otherwise the constructor refuses.
  PartialFile(std::string path, std::string_view job, bool resume);
  // Leaves nothing behind if nothing was written.
  ~PartialFile();

  // Whether a file has this name, and no run has begun another to replace it.
  static bool IsFinished(const std::string& path);

  // The whole lines kept from an earlier run.
  uint64_t lines_kept() const { return lines_kept_; }

  void Append(std::string_view lines);
  // Gives the file its name.
  void Finish();

 private:
  std::string partial_path() const { return path_ + ".partial"; }
  std::string job_path() const { return path_ + ".partial.job"; }
  void KeepWholeLines();

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  uint64_t lines_kept_ = 0;
};

}  // namespace pegbox::formats
