// A user's program, run as a child process that exchanges lines over pipes. It inherits the
// command's standard error.
#pragma once

#include <sys/types.h>

#include <array>
#include <string>
#include <string_view>

#include "client/cli/terminal/option_values.h"

namespace pegbox::client {

// Whatever the program does wrong throws a Forfeit.
class ChildProcess {
 public:
  // `command` is a line for the shell.
  explicit ChildProcess(const std::string& command);
  // Returns once the program and all its descendants are gone.
  ~ChildProcess();

  // `line` has no line end, and is shorter than PIPE_BUF.
  void WriteLine(const std::string& line);
  // Without its line end.
  std::string ReadLine(Seconds patience);
  // Checks, without waiting, that the program is running and has written nothing unread.
  void CheckQuiet();
  // Ends the program's input, and waits for it to exit.
  void AskToExit(Seconds patience);

  // Kills every program, from any thread. This process must then exit: no more can start or stop.
  static void KillAllForExit();

 private:
  class Pipe {
   public:
    Pipe();
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int read_end() const { return ends_[0]; }
    int write_end() const { return ends_[1]; }
    void CloseWriteEnd();

   private:
    std::array<int, 2> ends_ = {-1, -1};
  };

  // Adds to `unread_`, or returns false if nothing came in time.
  bool ReadMore(Seconds patience);
  // Returns the exit status.
  int Stop();

  // Its read end stays open here too, so that writing to a dead program raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  pid_t supervisor_ = 0;
  std::string unread_;
};

}  // namespace pegbox::client
