// Runs the real programs, for end-to-end tests and benchmarks. Failures throw std::runtime_error.
#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace pegbox::testing {

struct Command {
  // The program, by its path or by its name on PATH, and its arguments.
  std::vector<std::string> arguments;
  std::string input = {};
  // NAME=VALUE, added to this process's environment, from which every PEGBOX_* is dropped.
  std::vector<std::string> environment = {};
  // Where it runs; empty for here.
  std::string directory = {};
};

struct Finished {
  // As a shell reports it: 128 + N after signal N.
  int status;
  std::string out;
  std::string err;
};

// A running program. It is killed when this object, or the thread that made it, goes away.
class Process {
 public:
  explicit Process(const Command& command);
  ~Process();

  pid_t pid() const { return pid_; }
  void Signal(int signal) const;

  // Waits until standard error holds `text` on a finished line, and returns what follows it there.
  // Throws if the program ends first.
  std::string AwaitLog(std::string_view text);

  Finished Wait();

 private:
  void CollectErr(int pipe);

  pid_t pid_;
  int out_file_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string err_;
  bool err_closed_ = false;
  std::thread collector_;
};

inline Finished RunProgram(const Command& command) { return Process(command).Wait(); }

// The path of one of the project's programs, such as "pegbox".
std::string ProgramPath(std::string_view name);

// pegbox-server on a free port of 127.0.0.1. The constructor returns once it is serving.
class ServerProcess : public Process {
 public:
  explicit ServerProcess(const std::vector<std::string>& flags = {},
                         const std::vector<std::string>& environment = {},
                         const std::string& program = ProgramPath("pegbox-server"));

  // Such as "127.0.0.1:40123".
  const std::string& address() const { return address_; }
  // Only with a flag that asks for HTTP.
  int HttpPort();
  // Only with the flags "--metrics-listen", "127.0.0.1:0".
  std::string MetricsAddress() { return AwaitAddress("metrics on "); }
  // The page of metrics, likewise.
  std::string Scrape();

 private:
  std::string AwaitAddress(std::string_view after);

  std::string address_;
};

// A new directory, removed with its contents on destruction.
class TempDirectory {
 public:
  TempDirectory();
  ~TempDirectory();
  TempDirectory(const TempDirectory&) = delete;
  TempDirectory& operator=(const TempDirectory&) = delete;

  const std::string& path() const { return path_; }
  std::string PathOf(std::string_view name) const { return path_ + "/" + std::string(name); }
  // Returns the file's path.
  std::string Write(std::string_view name, std::string_view contents) const;

 private:
  std::string path_;
};

}  // namespace pegbox::testing
