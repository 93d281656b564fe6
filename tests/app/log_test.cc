// The real pegbox-server, when its log is not read or cannot be written.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>
#include <sstream>
#include <thread>
#include <utility>

#include "pegbox/v1/solver_service.grpc.pb.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace pegbox::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

// Only a test that is failing waits this long.

// A server that logs every call, and whose standard error is appended to `path`.
Command ServerThatLogsTo(const std::string& path) {
  return {{"sh", "-c", R"(exec "$0" --listen 127.0.0.1:0 --log-level debug 2>>"$1")",
           ProgramPath("pegbox-server"), path}};
}

// Makes calls to the server whose log begins with `log`, and returns how many were answered in a
// row.
int AnsweredCalls(const std::string& log, int calls,
                  const std::string& board = std::string(19, '#')) {
  const size_t start = log.find("127.0.0.1:");
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  v1::SolverService::Stub stub(
      grpc::CreateCustomChannel(log.substr(start, log.find(' ', start) - start),
                                grpc::InsecureChannelCredentials(), arguments));
  v1::ScoreBoardRequest request;
  request.set_board(board);
  for (int answered = 0; answered < calls; ++answered) {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + kPatience);
    v1::ScoreBoardResponse response;
    if (!stub.ScoreBoard(&context, request, &response).ok()) return answered;
  }
  return calls;
}

int StatusAfterSigterm(Process& server) {
  server.Signal(SIGTERM);
  std::future<Finished> finished = std::async(std::launch::async, &Process::Wait, &server);
  if (finished.wait_for(kPatience) != std::future_status::ready) server.Signal(SIGKILL);
  return finished.get().status;
}

// A server whose log goes to a pipe of one page, which has been read as far as "serving on".
class LogPipeTest : public ::testing::Test {
 protected:
  void SetUp() override {
    const std::string path = files_.PathOf("log");
    ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
    pipe_ = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ASSERT_GT(fcntl(pipe_, F_SETPIPE_SZ, 4096), 0);
    server = std::make_unique<Process>(ServerThatLogsTo(path));
    start_up = ReadUntil("(plain text)\n");
    ASSERT_THAT(start_up, HasSubstr("serving on "));
  }

  void TearDown() override { ClosePipe(); }

  // Also stops at the end of the log.
  std::string ReadUntil(const std::string& text) const {
    std::string log;
    std::array<char, 4096> buffer{};
    pollfd readable = {pipe_, POLLIN, 0};
    while (log.find(text) == std::string::npos &&
           poll(&readable, 1, 1000 * kPatience.count()) > 0) {
      const ssize_t count = read(pipe_, buffer.data(), buffer.size());
      if (count <= 0) break;
      log.append(buffer.data(), count);
    }
    return log;
  }

  void ClosePipe() { close(std::exchange(pipe_, -1)); }

  std::unique_ptr<Process> server;
  std::string start_up;

 private:
  TempDirectory files_;
  int pipe_ = -1;
};

TEST_F(LogPipeTest, AnUnreadPipeStallsNeitherCallsNorTheStop) {
  EXPECT_EQ(AnsweredCalls(start_up, 500), 500);
  EXPECT_EQ(StatusAfterSigterm(*server), 0);
}

TEST_F(LogPipeTest, AClosedPipeDoesNotEndTheServer) {
  ClosePipe();
  EXPECT_EQ(AnsweredCalls(start_up, 500), 500);
  EXPECT_EQ(StatusAfterSigterm(*server), 0);
}

TEST_F(LogPipeTest, AReaderThatReturnsGetsTheLastLinesAndACountOfTheOthers) {
  constexpr int kCalls = 9000;  // More lines than the server keeps.
  ASSERT_EQ(AnsweredCalls(start_up, kCalls), kCalls);
  // The reader catches up, as far as the line of a call that is refused.
  ASSERT_EQ(AnsweredCalls(start_up, 1, "no board"), 0);
  std::string log = ReadUntil("INVALID_ARGUMENT");
  server->Signal(SIGTERM);
  log += ReadUntil("stopped\n");
  EXPECT_THAT(log, EndsWith("stopped\n"));

  int logged = 0;
  int dropped = 0;
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("ScoreBoard OK") != std::string::npos) ++logged;
    constexpr std::string_view kNotice = "warning: dropped ";
    const size_t notice = line.find(kNotice);
    if (notice != std::string::npos) dropped += std::stoi(line.substr(notice + kNotice.size()));
  }
  EXPECT_GT(dropped, 0);
  EXPECT_EQ(logged + dropped, kCalls);
}

// The file's contents once they hold `text`, or when patience runs out.
std::string AwaitInFile(const std::string& path, const std::string& text) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (true) {
    std::ostringstream contents;
    contents << std::ifstream(path).rdbuf();
    if (contents.str().find(text) != std::string::npos) return contents.str();
    if (std::chrono::steady_clock::now() > deadline) return contents.str();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

TEST(LogFileTest, TheServerOutlivesTheLimitOnAFilesSize) {
  const TempDirectory files;
  const std::string path = files.PathOf("log");
  Process server(ServerThatLogsTo(path));
  const std::string start_up = AwaitInFile(path, "(plain text)\n");
  const rlimit limit = {start_up.size(), start_up.size()};
  ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &limit, nullptr), 0);
  EXPECT_EQ(AnsweredCalls(start_up, 100), 100);
  EXPECT_EQ(StatusAfterSigterm(server), 0);
  EXPECT_EQ(std::filesystem::file_size(path), start_up.size());
}

}  // namespace
}  // namespace pegbox::testing
