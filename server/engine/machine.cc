#include "server/engine/machine.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <limits>
#include <thread>

#include "server/base/units.h"

namespace pegbox::engine {
namespace {

using Path = std::filesystem::path;

// What the process may take beyond --memory: code, stacks, and gRPC's buffers.
constexpr size_t kOverheadBytes = 128 * kMiB;

// The first number in a file, divided by the second if there is one. "max" and -1 mean no limit.
std::optional<double> ReadLimit(const Path& path) {
  std::ifstream file(path);
  double limit = 0;
  if (!(file >> limit) || limit <= 0) return std::nullopt;
  double period = 0;
  return file >> period ? limit / period : limit;
}

template <typename T>
void Tighten(std::optional<T>& limit, std::optional<double> other) {
  if (other && (!limit || *other < static_cast<double>(*limit))) limit = static_cast<T>(*other);
}

void ReadGroup(const Path& group, ContainerLimits& limits) {
  Tighten(limits.memory_bytes, ReadLimit(group / "memory.max"));
  Tighten(limits.memory_bytes, ReadLimit(group / "memory.limit_in_bytes"));
  Tighten(limits.cpus, ReadLimit(group / "cpu.max"));
  if (const std::optional<double> quota = ReadLimit(group / "cpu.cfs_quota_us")) {
    Tighten(limits.cpus, *quota / ReadLimit(group / "cpu.cfs_period_us").value_or(*quota));
  }
}

// What the container's limit leaves after the process's own needs.
size_t MemoryLeftBy(const ContainerLimits& limits) {
  const size_t limit = limits.memory_bytes.value_or(std::numeric_limits<size_t>::max());
  return limit - std::min(kOverheadBytes, limit / 4 * 3);
}

}  // namespace

ContainerLimits ReadContainerLimits(const std::string& root) {
  ContainerLimits limits;
  // Each line is "ID:CONTROLLERS:PATH". Version 2 names no controllers.
  std::ifstream file(root + "/proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(file, id, ':') && std::getline(file, controllers, ':') &&
         std::getline(file, path)) {
    Path group = Path(root + "/sys/fs/cgroup") / controllers;
    ReadGroup(group, limits);
    for (const Path& child : Path(path).relative_path()) ReadGroup(group /= child, limits);
  }
  return limits;
}

int DefaultThreads(const ContainerLimits& limits) {
  cpu_set_t mask;
  const int cpus = sched_getaffinity(0, sizeof(mask), &mask) == 0
                       ? CPU_COUNT(&mask)
                       : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(1, std::min(cpus, static_cast<int>(std::ceil(limits.cpus.value_or(cpus)))));
}

size_t DefaultMemory(const ContainerLimits& limits) { return std::min(kGiB, MemoryLeftBy(limits)); }

size_t FairShareOfMemory(const ContainerLimits& limits) {
  rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  const size_t half = std::min<size_t>(AvailableMemory({}), addresses.rlim_cur) / 2;
  return std::min(std::max(kGiB, half), MemoryLeftBy(limits));
}

size_t AvailableMemory(const ContainerLimits& limits) {
  size_t bytes = limits.memory_bytes.value_or(std::numeric_limits<size_t>::max());
  // Each line is such as "MemAvailable:  1234 kB".
  std::ifstream file("/proc/meminfo");
  std::string name;
  std::string unit;
  for (size_t amount = 0; file >> name >> amount && std::getline(file, unit);) {
    if (name == "MemAvailable:") bytes = std::min(bytes, amount * kKiB);
  }
  return bytes;
}

std::optional<std::string> FindShippedFolder(const std::string& name) {
  std::error_code error;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", error);
  if (error) return std::nullopt;
  const std::filesystem::path folder = program.parent_path().parent_path() / "share/pegbox" / name;
  return is_directory(folder, error) ? std::optional(folder.string()) : std::nullopt;
}

void LowerThreadPriority() {
  // On Linux a nice value belongs to one thread. If this fails, the work still gets done.
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + 5);
}

}  // namespace pegbox::engine
