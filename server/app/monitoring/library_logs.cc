#include "server/app/monitoring/library_logs.h"

// Each library once had a log of its own, and now logs through Abseil. CMakeLists.txt tells which.
#if PEGBOX_PROTOBUF_LOGS_THROUGH_ABSEIL
#include <absl/log/globals.h>
#include <absl/log/initialize.h>
#include <absl/log/log_sink.h>
#include <absl/log/log_sink_registry.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif
#if !PEGBOX_GRPC_LOGS_THROUGH_ABSEIL
#include <grpc/support/log.h>
#endif

#include <string>
#include <string_view>

#include "server/app/monitoring/log.h"
#include "server/base/quote.h"

namespace pegbox::app {
namespace {

// A line may repeat what a peer sent, so it is quoted and cut.
constexpr size_t kMaxLineBytes = 500;

// gRPC's errors are mostly a peer's, such as a failed handshake, and so they are only warnings.
void LogGrpc(bool is_error, std::string_view message) {
  (is_error ? LogWarning : LogDebug)("gRPC: " + Quote(message, kMaxLineBytes));
}

// Protobuf reports each request that is not UTF-8, of which the caller is told anyway.
void LogProtobuf(bool is_fatal, std::string_view message) {
  (is_fatal ? LogError : LogDebug)("Protobuf: " + Quote(message, kMaxLineBytes));
}

#if PEGBOX_PROTOBUF_LOGS_THROUGH_ABSEIL
class AbseilSink final : public absl::LogSink {
 public:
  void Send(const absl::LogEntry& entry) override {
    const std::string message(entry.text_message());
    if (entry.source_filename().find("google/protobuf/") != std::string_view::npos) {
      LogProtobuf(entry.log_severity() == absl::LogSeverity::kFatal, message);
    } else {
      LogGrpc(entry.log_severity() >= absl::LogSeverity::kError, message);
    }
  }
};
#endif

}  // namespace

void CaptureLibraryLogs() {
#if PEGBOX_PROTOBUF_LOGS_THROUGH_ABSEIL
  static auto* const sink = new AbseilSink();
  absl::InitializeLog();
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kInfinity);
  absl::AddLogSink(sink);
#else
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& message) {
        LogProtobuf(level == google::protobuf::LOGLEVEL_FATAL, message);
      });
#endif
#if !PEGBOX_GRPC_LOGS_THROUGH_ABSEIL
  gpr_set_log_function([](gpr_log_func_args* line) {
    LogGrpc(line->severity == GPR_LOG_SEVERITY_ERROR, line->message);
  });
#endif
}

}  // namespace pegbox::app
