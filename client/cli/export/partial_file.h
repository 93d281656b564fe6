// A long output file that takes its name only once it is whole, and that a later run can finish.
//
//   NAME.partial       the rows so far
//   NAME.partial.job   the "job line", which identifies the export that the rows belong to
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/files/output_file.h"

namespace pegbox::client {

inline constexpr char kJobSuffix[] = ".partial.job";

// Misuse throws an Error of kInvalidArgument, and a failure to write or a held lock one of
// kUnavailable.
class PartialFile {
 public:
  // Locks the file against other runs. Without `resume`, it refuses one that already holds rows.
  PartialFile(std::string path, bool resume);
  // Leaves nothing behind if nothing was written.
  ~PartialFile();

  // Whether `path` exists, and no run has begun a partial file to replace it.
  static bool IsFinished(const std::string& path);

  const std::string& path() const { return path_; }
  std::string partial_path() const { return path_ + kPartialSuffix; }
  // The job line of the earlier run, if there is one to resume.
  const std::optional<std::string>& earlier_job() const { return earlier_job_; }

  // Keeps the first `kept_bytes` that the earlier run wrote, and records `job` as the job line.
  void Begin(const std::string& job, uint64_t kept_bytes);
  void Append(std::string_view rows) { file_.Append(rows); }
  // Renames the partial file to its final name.
  void Finish();

 private:
  std::string job_path() const { return path_ + kJobSuffix; }

  std::string path_;
  StagedFile file_;
  std::optional<std::string> earlier_job_;
  bool begun_ = false;
};

}  // namespace pegbox::client
