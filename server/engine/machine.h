// What the machine, or the container, lets this process use.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace pegbox::engine {

// The tightest limits of the process's control groups and their ancestors.
struct ContainerLimits {
  std::optional<double> cpus;
  std::optional<size_t> memory_bytes;
};

// Reads control groups of version 1 or 2. `root` stands for "/", so that tests can supply a tree.
ContainerLimits ReadContainerLimits(const std::string& root = "");

// The CPUs in the affinity mask, or the container's quota, rounded up, if that is less.
int DefaultThreads(const ContainerLimits& limits);

// 1 GiB, or what the container's limit leaves after the process's own needs if that is less.
size_t DefaultMemory(const ContainerLimits& limits);

// What the kernel says that new work can have without swapping, or the container's limit if that is
// less.
size_t AvailableMemory(const ContainerLimits& limits);

// A folder that ships with the running program: ../share/pegbox/NAME from the program's own, in a
// build as in an installation. Nothing if the program has been copied away from it.
std::optional<std::string> FindShippedFolder(const std::string& name);

// Lets other threads go before this one and any that it starts. It cannot be undone.
void LowerThreadPriority();

}  // namespace pegbox::engine
