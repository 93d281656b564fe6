#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace pegbox::testing {
namespace {

template <typename Result>
Result Checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

int MemoryFile(std::string_view contents) {
  const int file = Checked(memfd_create("stream", MFD_CLOEXEC), "memfd_create");
  Checked(pwrite(file, contents.data(), contents.size(), 0), "pwrite");
  return file;
}

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
  return pointers;
}

// The added variables come first, since getenv() takes the first match.
std::vector<std::string> Environment(std::vector<std::string> variables) {
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("PEGBOX_")) variables.emplace_back(*variable);
  }
  return variables;
}

Command ServerCommand(const std::vector<std::string>& flags,
                      const std::vector<std::string>& environment, const std::string& program) {
  Command command{.arguments = {program, "--listen", "127.0.0.1:0"}, .environment = environment};
  command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

Process::Process(const Command& command) : out_file_(MemoryFile("")) {
  const std::vector<std::string> variables = Environment(command.environment);
  const std::vector<char*> arguments = Pointers(command.arguments);
  const std::vector<char*> environment = Pointers(variables);
  const int in_file = MemoryFile(command.input);
  std::array<int, 2> err_pipe{};
  Checked(pipe2(err_pipe.data(), O_CLOEXEC), "pipe2");

  pid_ = Checked(fork(), "fork");
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(in_file, STDIN_FILENO);
    dup2(out_file_, STDOUT_FILENO);
    dup2(err_pipe[1], STDERR_FILENO);
    if (command.directory.empty() || chdir(command.directory.c_str()) == 0) {
      execvpe(arguments[0], arguments.data(), environment.data());
    }
    _exit(127);
  }
  close(in_file);
  close(err_pipe[1]);
  collector_ = std::thread(&Process::CollectErr, this, err_pipe[0]);
}

Process::~Process() {
  if (collector_.joinable()) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    collector_.join();
  }
  close(out_file_);
}

void Process::Signal(int signal) const { Checked(kill(pid_, signal), "kill"); }

std::string Process::AwaitLog(std::string_view text) {
  std::unique_lock lock(mutex_);
  while (true) {
    const size_t start = err_.find(text);
    const size_t end = err_.find('\n', start);
    if (end != std::string::npos) return err_.substr(start, end - start).substr(text.size());
    if (err_closed_) {
      throw std::runtime_error("the program ended before \"" + std::string(text) + "\":\n" + err_);
    }
    changed_.wait(lock);
  }
}

Finished Process::Wait() {
  int status = 0;
  Checked(waitpid(pid_, &status, 0), "waitpid");
  collector_.join();
  std::string out(Checked(lseek(out_file_, 0, SEEK_END), "lseek"), '\0');
  Checked(pread(out_file_, out.data(), out.size(), 0), "pread");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), std::move(out), err_};
}

void Process::CollectErr(int pipe) {
  std::array<char, 4096> buffer{};
  for (bool open = true; open;) {
    const ssize_t count = read(pipe, buffer.data(), buffer.size());
    open = count > 0;
    const std::lock_guard lock(mutex_);
    if (open) err_.append(buffer.data(), count);
    err_closed_ = !open;
    changed_.notify_all();
  }
  close(pipe);
}

std::string ProgramPath(std::string_view name) { return PEGBOX_BIN_DIR "/" + std::string(name); }

ServerProcess::ServerProcess(const std::vector<std::string>& flags,
                             const std::vector<std::string>& environment,
                             const std::string& program)
    : Process(ServerCommand(flags, environment, program)), address_(AwaitAddress("serving on ")) {}

int ServerProcess::HttpPort() {
  const std::string url = AwaitLog(" is at http");
  return std::stoi(url.substr(url.rfind(':') + 1));
}

std::string ServerProcess::Scrape() {
  const char* script = R"(exec 3<>"/dev/tcp/${0/:/\/}"
                          printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3 && cat <&3)";
  return RunProgram({{"bash", "-c", script, MetricsAddress()}}).out;
}

std::string ServerProcess::AwaitAddress(std::string_view after) {
  const std::string rest = AwaitLog(after);
  return rest.substr(0, rest.find_first_not_of("0123456789.:"));
}

TempDirectory::TempDirectory() : path_(std::filesystem::temp_directory_path() / "pegbox-XXXXXX") {
  Checked(mkdtemp(path_.data()) == nullptr ? -1 : 0, "mkdtemp");
}

TempDirectory::~TempDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDirectory::Write(std::string_view name, std::string_view contents) const {
  std::ofstream(PathOf(name), std::ios::binary) << contents;
  return PathOf(name);
}

}  // namespace pegbox::testing
