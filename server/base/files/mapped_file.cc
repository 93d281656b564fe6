#include "server/base/files/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>

#include "server/base/error.h"

namespace pegbox {
namespace {

// The kernel reports a mapped page that it cannot supply with SIGBUS, which would end the process.
// While a thread copies from a mapping, this says where the handler should send it instead.
thread_local sigjmp_buf* volatile copy_in_progress = nullptr;
struct sigaction earlier_action;

void OnBusError(int signal) {
  if (copy_in_progress != nullptr) siglongjmp(*copy_in_progress, 1);
  sigaction(signal, &earlier_action, nullptr);
  raise(signal);
}

void CatchBusErrors() {
  struct sigaction action = {};
  action.sa_handler = OnBusError;
  sigaction(SIGBUS, &action, &earlier_action);
}

}  // namespace

MappedFile::MappedFile(const std::string& path) {
  static std::once_flag once;
  std::call_once(once, CatchBusErrors);

  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status = {};
  int error = descriptor < 0 || fstat(descriptor, &status) != 0 ? errno : 0;
  if (error == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
    size_ = status.st_size;
    start_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor, 0);
    if (start_ == MAP_FAILED) error = errno;  // NOLINT(performance-no-int-to-ptr)
  }
  if (descriptor >= 0) close(descriptor);
  if (error != 0) throw InvalidArgument("{}", std::generic_category().message(error));
  if (!S_ISREG(status.st_mode)) throw InvalidArgument("it is not a regular file");
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(start_, size_);
}

bool MappedFile::Read(uint64_t offset, std::span<uint8_t> bytes) const {
  if (offset > size_ || bytes.size() > size_ - offset) return false;
  if (bytes.empty()) return true;
  sigjmp_buf on_error;
  if (sigsetjmp(on_error, /*savemask=*/1) != 0) {
    copy_in_progress = nullptr;
    return false;
  }
  copy_in_progress = &on_error;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  std::memcpy(bytes.data(), static_cast<const uint8_t*>(start_) + offset, bytes.size());
  std::atomic_signal_fence(std::memory_order_seq_cst);
  copy_in_progress = nullptr;
  return true;
}

}  // namespace pegbox
