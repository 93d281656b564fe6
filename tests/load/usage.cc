#include "tests/load/usage.h"

#include <ctime>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

namespace pegbox::load {
namespace {

std::filesystem::path Folder(pid_t process) { return "/proc/" + std::to_string(process); }

// The word after `name` in the folder's status file, or nothing once its task has ended.
std::string Status(const std::filesystem::path& folder, const std::string& name) {
  std::ifstream file(folder / "status");
  for (std::string word; file >> word;) {
    if (word == name && file >> word) return word;
  }
  return "";
}

double MiB(pid_t process, const std::string& name) {
  const std::string kib = Status(Folder(process), name);
  if (kib.empty()) throw std::runtime_error("the server has died");
  return std::stod(kib) / 1024;
}

}  // namespace

double ResidentMiB(pid_t process) { return MiB(process, "VmRSS:"); }

double PeakResidentMiB(pid_t process) { return MiB(process, "VmHWM:"); }

double CpuSeconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the server has died");
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

bool IsWorking(pid_t process) {
  for (const auto& thread : std::filesystem::directory_iterator(Folder(process) / "task")) {
    if (Status(thread.path(), "State:") == "R") return true;
  }
  return false;
}

}  // namespace pegbox::load
