#include "client/cli/export/partial_file.h"

#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::formats {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxQuotedBytes = 300;

void Check(bool succeeded, const std::string& path) {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          "cannot write " + Quote(path, kMaxQuotedBytes));
}

}  // namespace

PartialFile::PartialFile(std::string path, std::string_view job, bool resume)
    : path_(std::move(path)), file_(nullptr, std::fclose) {
  if (fs::exists(path_) && !fs::is_regular_file(path_)) {
    throw InvalidArgument("{} is not a regular file", Quote(path_, kMaxQuotedBytes));
  }
  const std::string partial = Quote(partial_path(), kMaxQuotedBytes);
  file_.reset(std::fopen(partial_path().c_str(), "a+b"));
  Check(file_ != nullptr, partial_path());
  if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InvalidArgument("another run is writing {}", partial);
  }
  // Resuming replaces a finished file only for the job that set out to replace it.
  const bool must_match = resume && fs::exists(path_);
  if (fs::is_empty(partial_path()) && !must_match) {
    Check(!(std::ofstream(job_path()) << job << std::endl).fail(), job_path());
    return;
  }
  if (!resume) {
    throw InvalidArgument("an earlier run left {}; add --resume to finish it, or delete it",
                          partial);
  }
  std::string earlier_job;
  std::getline(std::ifstream(job_path()), earlier_job);
  if (earlier_job != job) {
    throw InvalidArgument("{} is the start of another export, {}; use its options, or delete it",
                          partial, Quote(earlier_job, kMaxQuotedBytes));
  }
  KeepWholeLines();
}

PartialFile::~PartialFile() {
  std::error_code ignored;
  if (fs::file_size(partial_path(), ignored) == 0) {
    fs::remove(partial_path(), ignored);
    fs::remove(job_path(), ignored);
  }
}

bool PartialFile::IsFinished(const std::string& path) {
  return fs::is_regular_file(path) && !fs::exists(path + ".partial");
}

void PartialFile::KeepWholeLines() {
  std::array<char, 1 << 16> buffer;
  uint64_t offset = 0;
  uint64_t whole_bytes = 0;
  std::rewind(file_.get());
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file_.get())) {
    const std::string_view block(buffer.data(), count);
    lines_kept_ += std::ranges::count(block, '\n');
    if (const size_t last = block.rfind('\n'); last < count) whole_bytes = offset + last + 1;
    offset += count;
  }
  Check(std::ferror(file_.get()) == 0, partial_path());
  fs::resize_file(partial_path(), whole_bytes);
}

void PartialFile::Append(std::string_view lines) {
  Check(std::fwrite(lines.data(), 1, lines.size(), file_.get()) == lines.size() &&
            std::fflush(file_.get()) == 0,
        partial_path());
}

void PartialFile::Finish() {
  Check(fsync(fileno(file_.get())) == 0, partial_path());
  fs::rename(partial_path(), path_);
  fs::remove(job_path());
}

}  // namespace pegbox::formats
