#include "client/cli/match/child_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "client/cli/match/match_player.h"
#include "client/cli/match/supervisor.h"
#include "server/base/quote.h"
#include "server/base/units.h"

namespace pegbox::client {
namespace {

constexpr size_t kMaxLineBytes = 1024;

std::mutex supervisors_mutex;
std::set<pid_t> supervisors;  // Started, and not yet reaped.

// A supervisor that is already exiting keeps its status.
int Terminate(pid_t supervisor) {
  kill(supervisor, SIGTERM);
  int status = 0;
  waitpid(supervisor, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// Whether the pipe has been closed, or has one of `events`, within that time.
bool Await(int pipe, short events, Seconds patience) {
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(patience, Seconds(0)));
  pollfd watched = {pipe, events, 0};
  return TEMP_FAILURE_RETRY(poll(&watched, 1, static_cast<int>(wait.count()))) > 0;
}

}  // namespace

ChildProcess::Pipe::Pipe() {
  if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
}

ChildProcess::Pipe::~Pipe() {
  close(read_end());
  CloseWriteEnd();
}

void ChildProcess::Pipe::CloseWriteEnd() {
  if (write_end() >= 0) close(std::exchange(ends_[1], -1));
}

ChildProcess::ChildProcess(const std::string& command) {
  const std::lock_guard lock(supervisors_mutex);
  fcntl(input_.write_end(), F_SETFL, O_NONBLOCK);
  supervisor_ = StartSupervised(command, input_.read_end(), output_.write_end());
  supervisors.insert(supervisor_);
  output_.CloseWriteEnd();
}

ChildProcess::~ChildProcess() { Stop(); }

void ChildProcess::WriteLine(const std::string& line) {
  const std::string bytes = line + '\n';
  if (write(input_.write_end(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
    throw Forfeit("it does not read its input");
  }
}

std::string ChildProcess::ReadLine(Seconds patience) {
  const Clock::time_point start = Clock::now();
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > kMaxLineBytes) {
      throw Forfeit(
          fmt::format("it wrote a line of over {} bytes, {}", kMaxLineBytes, Quote(unread_)));
    }
    if (!ReadMore(patience - (Clock::now() - start))) {
      throw Forfeit(fmt::format("it wrote no line within {:g}s{}", patience.count(),
                                unread_.empty() ? "" : fmt::format(", only {}", Quote(unread_))));
    }
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

void ChildProcess::CheckQuiet() {
  if (unread_.empty() && !ReadMore(Seconds(0))) return;
  throw Forfeit(fmt::format("it wrote {} unasked", Quote(unread_)));
}

void ChildProcess::AskToExit(Seconds patience) {
  input_.CloseWriteEnd();
  Await(output_.read_end(), 0, patience);
}

void ChildProcess::KillAllForExit() {
  supervisors_mutex.lock();
  for (const pid_t supervisor : supervisors) Terminate(supervisor);
}

bool ChildProcess::ReadMore(Seconds patience) {
  if (!Await(output_.read_end(), POLLIN, patience)) return false;
  std::array<char, kMaxLineBytes> block;
  const ssize_t count = read(output_.read_end(), block.data(), block.size());
  // The supervisor holds the pipe too, so it ends only when the program has.
  if (count <= 0) throw Forfeit(fmt::format("it exited with status {}", Stop()));
  unread_.append(block.data(), count);
  return true;
}

int ChildProcess::Stop() {
  const std::lock_guard lock(supervisors_mutex);
  return supervisors.erase(supervisor_) > 0 ? Terminate(std::exchange(supervisor_, 0)) : 0;
}

}  // namespace pegbox::client
