#include "server/app/log.h"

#include <google/protobuf/stubs/logging.h>
#include <grpc/status.h>
#include <grpc/support/log.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <iterator>
#include <memory>
#include <utility>

#include "server/base/quote.h"

namespace pegbox::app {
namespace {

constexpr size_t kMaxLibraryLine = 500;

// The message, as the inside of a JSON string.
class JsonMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/,
              spdlog::memory_buf_t& line) override {
    for (const char c : entry.payload) {
      if (c == '"' || c == '\\') line.push_back('\\');
      if (c >= ' ' && c <= '~') {
        line.push_back(c);
      } else {
        fmt::format_to(std::back_inserter(line), "\\u{:04x}", static_cast<unsigned char>(c));
      }
    }
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<JsonMessage>();
  }
};

// gRPC's errors are mostly a peer's, such as a failed handshake, and may quote what the peer sent.
void LogGrpc(gpr_log_func_args* line) {
  spdlog::log(line->severity == GPR_LOG_SEVERITY_ERROR ? spdlog::level::warn : spdlog::level::debug,
              "gRPC: {}", Quote(line->message, kMaxLibraryLine));
}

// Protobuf reports each request that is not UTF-8, of which the caller is told anyway.
void LogProtobuf(google::protobuf::LogLevel level, const char* /*file*/, int /*line*/,
                 const std::string& message) {
  const bool fatal = level == google::protobuf::LOGLEVEL_FATAL;
  spdlog::log(fatal ? spdlog::level::err : spdlog::level::debug, "Protobuf: {}",
              Quote(message, kMaxLibraryLine));
}

}  // namespace

void StartLog(const std::string& level, std::string_view format) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<JsonMessage>('*').set_pattern(
      format == "json" ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":"%*"})"
                       : "%Y-%m-%dT%T.%eZ %l: %v");
  spdlog::set_default_logger(spdlog::stderr_logger_mt("pegbox"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(level));
  gpr_set_log_function(LogGrpc);
  google::protobuf::SetLogHandler(LogProtobuf);
}

void LogInfo(std::string_view message) { spdlog::info("{}", message); }

void LogError(std::string_view message) { spdlog::error("{}", message); }

void LogCall(const api::FinishedCall& call) {
  const auto level =
      call.status.code == GRPC_STATUS_INTERNAL ? spdlog::level::err : spdlog::level::debug;
  if (!spdlog::should_log(level)) return;
  spdlog::log(level, "{} {} in {}{}{}", call.method.name(), api::StatusName(call.status.code),
              FormatDuration(call.Elapsed()), call.status.message.empty() ? "" : ": ",
              call.status.message);
}

}  // namespace pegbox::app
