#include "client/cli/match/supervisor.h"

#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <system_error>
#include <vector>

namespace pegbox::client {
namespace {

// A supervisor's arguments are this name, its parent's id and the command.
constexpr char kSupervisorName[] = "pegbox-supervisor";
constexpr int kSignalledStatus = 128;

// The new process has a session of its own, so that Ctrl-C reaches only the match, and no signal is
// blocked or ignored in it.
pid_t Spawn(const char* path, std::vector<std::string> arguments, int input, int output) {
  std::vector<char*> pointers(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  sigset_t signals;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t id = 0;
  const int error = posix_spawn(&id, path, &actions, &attributes, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
  return id;
}

// Kills and reaps each child of this process, and returns whether there was one.
bool KillChildren() {
  bool killed = false;
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    // The file is "ID (NAME) STATE PARENT ...", and a name may hold anything.
    std::stringstream file;
    file << std::ifstream(process.path() / "stat").rdbuf();
    pid_t id = 0;
    pid_t parent = 0;
    char state = 0;
    file >> id;
    file.seekg(static_cast<std::streamoff>(file.str().rfind(')') + 1)) >> state >> parent;
    if (parent != getpid() || kill(id, SIGKILL) != 0) continue;
    waitpid(id, nullptr, 0);
    killed = true;
  }
  return killed;
}

// Returns the program's exit status, or that of a signal which came first.
int AwaitExit(pid_t program, const sigset_t& signals) {
  int signal = 0;
  while (sigwait(&signals, &signal) == 0 && signal == SIGCHLD) {
    int status = 0;
    for (pid_t child = 0; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (child != program) continue;
      return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalledStatus + WTERMSIG(status);
    }
  }
  return kSignalledStatus + signal;
}

}  // namespace

pid_t StartSupervised(const std::string& command, int input, int output) {
  return Spawn("/proc/self/exe", {kSupervisorName, std::to_string(getpid()), command}, input,
               output);
}

bool IsSupervisor(std::span<char*> arguments) {
  return arguments.size() == 3 && arguments[0] == std::string_view(kSupervisorName);
}

int Supervise(std::span<char*> arguments) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // The match may have died before the line above.
  if (std::to_string(getppid()) != arguments[1]) return kSignalledStatus + SIGTERM;

  const pid_t program = Spawn("/bin/sh", {"sh", "-c", arguments[2]}, STDIN_FILENO, STDOUT_FILENO);
  const int status = AwaitExit(program, signals);
  // Each round makes the next generation this process's own children.
  while (KillChildren()) {
  }
  return status;
}

}  // namespace pegbox::client
