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

// For a command that has the machine to itself: half of the memory that is free, or in a container
// what its limit leaves if that is less. It is at least DefaultMemory().
size_t FairShareOfMemory(const ContainerLimits& limits);

// What the kernel says that new work can have without swapping, or the container's limit if that is
// less.
size_t AvailableMemory(const ContainerLimits& limits);

// Finds a data folder that ships with pegbox, at ../share/pegbox/NAME relative to the executable's
// folder, in a build tree as in an installation. Returns nothing if the folder is not there.
std::optional<std::string> FindShippedFolder(const std::string& name);

// Raises the nice value of this thread, and of any that it starts later. It cannot be undone.
void LowerThreadPriority();

}  // namespace pegbox::engine
