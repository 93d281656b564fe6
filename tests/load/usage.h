// What another process is using, as the kernel tells it.
#pragma once

#include <sys/types.h>

namespace pegbox::load {

// The server promises to stay within its --memory and this much more.
inline constexpr double kSpareMiB = 128;

double ResidentMiB(pid_t process);
double PeakResidentMiB(pid_t process);

// Over all its threads, those that have ended included.
double CpuSeconds(pid_t process);

// Whether any of its threads is running or waiting for a core.
bool IsWorking(pid_t process);

}  // namespace pegbox::load
