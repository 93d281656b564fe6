// The process that stands between a match and a user's program, so that nothing is left running.
//
// It is this same executable, started under another name. It runs the program, and inherits every
// descendant that loses its parent, even one in a session of its own. It kills them all when the
// program exits, when it gets SIGTERM, or when the match dies, even by SIGKILL.
//
// Boost.Process could start the program, but ends only its process group, which a descendant can
// leave. It would also add a shared library to every start of the command.
#pragma once

#include <sys/types.h>

#include <span>
#include <string>

namespace pegbox::client {

// Runs a line for the shell under a supervisor, with these descriptors as its standard input and
// output, and returns the supervisor's id. Its exit status is the program's, as a shell reports it.
// The calling thread must outlive it.
pid_t StartSupervised(const std::string& command, int input, int output);

// For main(): IsSupervisor() tells whether this process was started as a supervisor. If so,
// Supervise() runs it and returns its exit status.
bool IsSupervisor(std::span<char*> arguments);
int Supervise(std::span<char*> arguments);

}  // namespace pegbox::client
