#include "client/cli/export/partial_file.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>
#include <system_error>

#include "client/cli/output.h"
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
    : path_(CheckedToBeAFile(std::move(path))), file_(partial_path(), "a") {
  if (flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InvalidArgument("another run is writing {}", Printable(partial_path()));
  }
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
  return fs::is_regular_file(path) && !fs::exists(path + kPartialSuffix);
}

void PartialFile::Begin(const std::string& job, uint64_t kept_bytes) {
  begun_ = true;
  // The rows are as private as the file that they will replace, but their owner can resume them.
  CopyMode(path_, file_.descriptor(), S_IRUSR | S_IWUSR);
  // The rows are cut first, so that the new job line never vouches for rows that it does not cover.
  fs::resize_file(partial_path(), kept_bytes);
  if (job != earlier_job_) WriteFile(job_path(), job + '\n');
}

void PartialFile::Finish() {
  file_.Sync();
  CopyMode(path_, file_.descriptor());
  MoveFile(partial_path(), path_);
  fs::remove(job_path());
}

}  // namespace pegbox::client
