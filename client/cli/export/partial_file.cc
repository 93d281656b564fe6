#include "client/cli/export/partial_file.h"

#include <filesystem>
#include <fstream>
#include <system_error>

#include "client/cli/terminal/output.h"
#include "server/base/error.h"

namespace pegbox::client {
namespace {

namespace fs = std::filesystem;

std::string CheckedToBeAFile(std::string path) {
  if (path.empty()) throw InvalidArgument("the output's name is empty");
  std::error_code missing;
  if (fs::exists(path, missing) && !fs::is_regular_file(path)) {
    throw InvalidArgument("{} is not a regular file", Printable(path));
  }
  return path;
}

}  // namespace

PartialFile::PartialFile(std::string path, bool resume)
    : path_(CheckedToBeAFile(std::move(path))), file_(path_, partial_path()) {
  // Resuming replaces a finished file only for the job that set out to replace it.
  const bool must_match = resume && fs::exists(path_);
  if (fs::is_empty(partial_path()) && !must_match) return;
  if (!resume) {
    throw InvalidArgument("an earlier run left {}; add --resume to finish it, or delete it",
                          Printable(partial_path()));
  }
  std::getline(std::ifstream(job_path()), earlier_job_.emplace());
}

PartialFile::~PartialFile() {
  if (earlier_job_ && !begun_) return;
  std::error_code ignored;
  if (fs::file_size(partial_path(), ignored) == 0) {
    fs::remove(partial_path(), ignored);
    fs::remove(job_path(), ignored);
  }
}

bool PartialFile::IsFinished(const std::string& path) {
  const std::string partial = path + kPartialSuffix;
  // A run that is killed at once leaves an empty file, and no job line.
  const bool has_begun =
      fs::exists(partial) && (!fs::is_empty(partial) || fs::exists(path + kJobSuffix));
  return fs::is_regular_file(path) && !has_begun;
}

void PartialFile::Begin(const std::string& job, uint64_t kept_bytes) {
  begun_ = true;
  // The rows are cut first, so that the new job line never vouches for rows that it does not cover.
  file_.Resize(kept_bytes);
  if (job != earlier_job_) WriteFile(job_path(), job + '\n');
}

void PartialFile::Finish() {
  file_.Commit();
  fs::remove(job_path());
}

}  // namespace pegbox::client
