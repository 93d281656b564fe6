#include "server/app/monitoring/log.h"

#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "server/app/monitoring/library_logs.h"
#include "server/base/units.h"

namespace pegbox::app {
namespace {

constexpr size_t kMaxWaitingLines = 8192;

// Every line that is queued ends up written, overwritten in the queue, or refused by the system.
std::atomic<uint64_t> queued_lines = 0;
std::atomic<uint64_t> written_lines = 0;
std::atomic<uint64_t> overwritten_lines = 0;
std::atomic<uint64_t> refused_lines = 0;

// Neither is ever destroyed: that would join the log's thread, which may be stuck on a full pipe.
spdlog::details::thread_pool* queue = nullptr;
spdlog::logger* logger = nullptr;

// Formats the message as a JSON string.
class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    const std::string text =
        nlohmann::json(std::string(entry.payload.begin(), entry.payload.end()))
            .dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
    line.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

// Returns whether standard error can take more within that time. A negative time has no limit.
bool AwaitRoom(int milliseconds) {
  pollfd pipe = {STDERR_FILENO, POLLOUT, 0};
  return poll(&pipe, 1, milliseconds) > 0;
}

// Writes lines on the log's thread. It avoids stdio, whose lock a stuck write would keep for ever.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 private:
  void sink_it_(const spdlog::details::log_msg& entry) override {
    const uint64_t overwritten = queue->overrun_counter();
    if (const uint64_t dropped = overwritten + refused_lines; dropped > reported_) {
      const std::string notice =
          fmt::format("dropped {} log lines that standard error did not take", dropped - reported_);
      if (Write({entry.time, {}, entry.logger_name, spdlog::level::warn, notice})) {
        reported_ = dropped;
      }
    }
    ++(Write(entry) ? written_lines : refused_lines);
    overwritten_lines = overwritten;
  }

  void flush_() override {}

  // Fails on a closed pipe, a full disk, or a file at its size limit.
  bool Write(const spdlog::details::log_msg& entry) {
    spdlog::memory_buf_t line;
    formatter_->format(entry, line);
    for (size_t done = 0; done < line.size();) {
      const ssize_t count = write(STDERR_FILENO, line.data() + done, line.size() - done);
      if (count >= 0) {
        done += count;
      } else if (errno == EAGAIN) {
        // The program that started the server made the pipe non-blocking.
        AwaitRoom(-1);
      } else if (errno != EINTR) {
        return false;
      }
    }
    return true;
  }

  uint64_t reported_ = 0;
};

void Log(spdlog::level::level_enum level, std::string_view message) {
  if (!logger->should_log(level)) return;
  ++queued_lines;
  logger->log(level, spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace

void StartLog(const std::string& level, std::string_view format) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMessage>('*').set_pattern(
      format == "json" ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%*})"
                       : "%Y-%m-%dT%T.%eZ %l: %v");
  static const auto* const queue_owner =
      new auto(std::make_shared<spdlog::details::thread_pool>(kMaxWaitingLines, 1));
  static const auto* const logger_owner = new auto(std::make_shared<spdlog::async_logger>(
      "pegbox", std::make_shared<StandardErrorSink>(), *queue_owner,
      spdlog::async_overflow_policy::overrun_oldest));
  queue = queue_owner->get();
  logger = logger_owner->get();
  logger->set_formatter(std::move(formatter));
  logger->set_level(spdlog::level::from_str(level));

  // A library that aborts logs its reason first, and that line must get out.
  std::signal(SIGABRT, [](int signal) {
    FlushLog();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  });
  CaptureLibraryLogs();
}

void FlushLog() {
  // Clients wait on a stopped server until it exits, so both are short.
  constexpr int kMaxMilliseconds = 1000;
  constexpr int kMaxStuckMilliseconds = 100;
  const uint64_t queued = queued_lines;
  uint64_t finished_before = 0;
  int stuck = 0;
  for (int waited = 0; waited < kMaxMilliseconds && stuck < kMaxStuckMilliseconds; ++waited) {
    const uint64_t finished = written_lines + overwritten_lines + refused_lines;
    if (finished >= queued) return;
    // While the pipe has room, the log's thread is only waiting for a core.
    const bool progressed = std::exchange(finished_before, finished) != finished;
    stuck = progressed || AwaitRoom(0) ? 0 : stuck + 1;
    poll(nullptr, 0, 1);  // Sleeps in a way that a signal handler may.
  }
}

uint64_t DroppedLogLines() { return queue->overrun_counter() + refused_lines; }

void LogDebug(std::string_view message) { Log(spdlog::level::debug, message); }
void LogInfo(std::string_view message) { Log(spdlog::level::info, message); }
void LogWarning(std::string_view message) { Log(spdlog::level::warn, message); }
void LogError(std::string_view message) { Log(spdlog::level::err, message); }

bool LogsDebug() { return logger->should_log(spdlog::level::debug); }

}  // namespace pegbox::app
