#include "client/cli/terminal/interruption.h"

#include <pthread.h>

#include <cstdlib>

#include "client/cli/terminal/output.h"

namespace pegbox::client {

InterruptionHandler::InterruptionHandler(std::function<void()> on_signal)
    : on_signal_(std::move(on_signal)) {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  thread_ = std::thread(&InterruptionHandler::AwaitSignal, this);
}

InterruptionHandler::~InterruptionHandler() {
  dismissed_ = true;
  pthread_kill(thread_.native_handle(), SIGINT);
  thread_.join();
  pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
}

void InterruptionHandler::AwaitSignal() {
  int signal = 0;
  sigwait(&signals_, &signal);
  if (dismissed_) return;
  // A second signal now ends the process at once.
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
  try {
    on_signal_();
  } catch (const std::exception& error) {
    Note(error.what());
  }
  std::raise(signal);
  // A container's first process is deaf to its own signals.
  std::_Exit(128 + signal);
}

}  // namespace pegbox::client
