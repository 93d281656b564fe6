#include "server/app/stop_signal.h"

#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "server/app/monitoring/log.h"

namespace pegbox::app {

StopSignal::StopSignal() {
  // A write to a closed pipe, or past the limit on a file's size, must fail and not kill the
  // server.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Tools send this to have files read again, which the server does by itself.
  std::signal(SIGHUP, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::promise<void> received;
  received_ = received.get_future();
  std::thread([signals, deferred = deferred_, received = std::move(received)]() mutable {
    int signal = 0;
    sigwait(&signals, &signal);
    if (!*deferred) {
      FlushLog();
      std::_Exit(EXIT_SUCCESS);
    }
    received.set_value();
  }).detach();
}

}  // namespace pegbox::app
