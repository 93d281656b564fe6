// pegbox-server: reads its flags, warms its tables, and serves until SIGTERM.
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include "grpc/health/v1/health.grpc.pb.h"
#include "pegbox/v1/solver_service.grpc.pb.h"
#include "server/app/files.h"
#include "server/app/flags.h"
#include "server/app/monitoring/call_log.h"
#include "server/app/monitoring/log.h"
#include "server/app/monitoring/metrics.h"
#include "server/app/page.h"
#include "server/app/stop_signal.h"
#include "server/app/tls_files.h"
#include "server/base/memory/pages.h"
#include "server/base/vector_target.h"
#include "server/engine/machine.h"
#include "server/games/boxes/table/file/table_file.h"
#include "server/grpc/server.h"
#include "server/grpc/tuning.h"
#include "server/http/server.h"

namespace pegbox::app {
namespace {

engine::Options EngineOptions(const Flags& flags) {
  engine::Options options = flags.engine;
  options.weight_sets = LoadWeightSets(flags.weight_sets);
  options.warm = engine::ContestTableNames(options.weight_sets);
  options.warm.insert(options.warm.end(), flags.engine.warm.begin(), flags.engine.warm.end());
  if (!flags.no_books) options.books_folder = engine::FindShippedFolder("books");
  options.networks_folder = engine::FindShippedFolder("networks");
  return options;
}

void LogWarm(const engine::WarmTable& table) {
  LogInfo(fmt::format("warmed {} in {}: {}", table.name, FormatDuration(table.build_time),
                      FormatBytes(table.bytes)));
}

// So that a damaged one stops start-up, and no call waits for the disk.
void LoadNetworks(engine::Networks& networks) {
  for (const std::string& path : networks.own_files())
    LogInfo(fmt::format("estimating with {}", QuotePath(path)));
  for (const boxes::Rules rules : {boxes::Rules::kClassic, boxes::Rules::kAlternating}) {
    if (networks.Of(rules) != nullptr) continue;
    return LogWarning(
        "there is no ../share/pegbox/networks beside this program, so it gives no "
        "estimates, and its bot is weak in the opening");
  }
}

void LogTableFiles(const engine::TableFiles& files) {
  for (const boxes::TableFile* file : files.list()) {
    LogInfo(fmt::format("mapped {}: {} up to {} edges drawn, {}", QuotePath(file->file_name()),
                        file->header().Name(), file->header().extent.MaxDrawnEdges(),
                        FormatBytes(file->bytes())));
  }
}

std::string_view Security(const CurrentTls* tls) {
  if (tls == nullptr) return "plain text";
  return tls->Get()->authority.empty() ? "TLS" : "mutual TLS";
}

// The usual soft limit of 1,024 is for programs that call select(), and a crowd would reach it.
void AllowManyConnections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

std::unique_ptr<http::Server> ServeHttpOn(const Address& address, const Flags& flags,
                                          const CurrentTls* tls, api::Dispatcher& dispatcher) {
  auto server = std::make_unique<http::Server>(
      dispatcher, http::ServerOptions{address, tls, flags.cors_origins, flags.http_hosts,
                                      flags.max_connection_age, PageFiles()});
  LogInfo(fmt::format("{} at {}://{}:{}/", PageFiles().empty() ? "HTTP is" : "the page is",
                      tls != nullptr ? "https" : "http",
                      address.IsWildcard() ? "localhost" : address.host, server->port()));
  return server;
}

// Null unless a flag asks for it.
std::unique_ptr<http::Server> ServeHttp(const Flags& flags, const CurrentTls* tls,
                                        api::Dispatcher& dispatcher) {
  if (flags.http_listen) return ServeHttpOn(*flags.http_listen, flags, tls, dispatcher);
  if (!flags.page) return nullptr;
  try {
    return ServeHttpOn({"127.0.0.1", 8080}, flags, tls, dispatcher);
  } catch (const Error& error) {
    LogWarning(fmt::format("{}; taking a free port, which --http-listen can change", error.what()));
    return ServeHttpOn({"127.0.0.1", 0}, flags, tls, dispatcher);
  }
}

// Both transports answer new calls for as long as either waits for older ones.
void Drain(rpc::Server& server, http::Server* http, Duration grace) {
  const Clock::time_point end = Clock::now() + grace;
  server.BeginStop();
  if (http != nullptr) http->BeginStop();
  LogInfo(fmt::format("stopping; calls in flight have {}", FormatDuration(grace)));
  if (http != nullptr) http->AwaitEarlyRequests(end);
  server.Drain(end - Clock::now());
  if (http != nullptr) http->Close();
}

// Throws an Error if one program could plainly not listen on them all.
std::vector<Address> AddressesOf(const Flags& flags) {
  std::vector<Address> addresses;
  for (const std::optional<Address>& address :
       {{flags.listen}, flags.http_listen, flags.metrics_listen}) {
    if (!address) continue;
    for (const Address& other : addresses) {
      if (address->port == 0 || address->port != other.port) continue;
      if (address->host != other.host && !address->IsWildcard() && !other.IsWildcard()) continue;
      throw Error(
          ErrorCode::kUnavailable,
          fmt::format("cannot listen on {}: another flag has that port", Quote(address->Format())));
    }
    addresses.push_back(*address);
  }
  return addresses;
}

[[noreturn]] void Serve(const Flags& flags, StopSignal& stop) {
  // Whatever can be found wrong at once is, before the tables take their time.
  engine::Options options = EngineOptions(flags);
  const std::unique_ptr<TlsFiles> tls_files = TlsFiles::Load(flags);
  const CurrentTls* const tls = tls_files ? &tls_files->current() : nullptr;
  for (const Address& address : AddressesOf(flags)) const Listener trial(address);

  LogInfo(fmt::format("pegbox-server {}: instruction set {}, threads {}, memory {}", PEGBOX_VERSION,
                      VectorTargetInUse(), options.threads, FormatBytes(options.memory_bytes)));
  engine::Engine engine(std::move(options), LogWarm);
  LogTableFiles(engine.table_files());
  LoadNetworks(engine.networks());
  KeepSparePages();

  std::optional<Metrics> metrics;
  if (flags.metrics_listen) metrics.emplace(engine, tls_files.get());
  CallLog call_log(flags.slow_call);
  const auto observe = [&](const api::FinishedCall& call) {
    if (metrics) metrics->Count(call);
    call_log.Add(call);
  };

  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  v1::SolverService::Service listed_solver;
  grpc::health::v1::Health::Service listed_health;
  AllowManyConnections();
  stop.Defer();
  rpc::Server server(
      engine,
      {flags.listen, tls, flags.max_connection_age, observe, {&listed_solver, &listed_health}});
  std::optional<http::Server> metrics_server;
  if (metrics) {
    metrics_server.emplace(server.dispatcher(),
                           http::ServerOptions{.listen = *flags.metrics_listen,
                                               .metrics = [&] { return metrics->Text(); }});
    LogInfo(fmt::format("metrics on {}:{}/metrics", flags.metrics_listen->host,
                        metrics_server->port()));
  }
  const std::unique_ptr<http::Server> http = ServeHttp(flags, tls, server.dispatcher());
  LogInfo(fmt::format("serving on {}:{} ({})", flags.listen.host, server.port(), Security(tls)));

  if (tls_files) tls_files->Watch();
  stop.Wait();
  Drain(server, http.get(), flags.grace);
  LogInfo("stopped");
  FlushLog();
  // Exiting is what closes the connections: see Server::Drain().
  std::_Exit(EXIT_SUCCESS);
}

// All that start-up would refuse, but for a busy port: the server that is to be replaced has it.
void Check(const Flags& flags) {
  const engine::Options options = EngineOptions(flags);
  TlsFiles::Load(flags);
  for (const Address& address : AddressesOf(flags)) const Listener trial({address.host, 0});
  const engine::TableFiles files(options);
  engine::WarmTables::Check(options);
  engine::Networks networks(options);
  LoadNetworks(networks);
  if (options.proofs_file) const engine::ProofFile proofs(*options.proofs_file);
  FlushLog();
  std::puts("The flags and their files are valid.");
}

// 2 for bad input or usage, and 1 for anything else.
int ExitStatus(const std::exception& exception) {
  const auto* error = dynamic_cast<const Error*>(&exception);
  return error != nullptr && error->code() != ErrorCode::kUnavailable ? 2 : 1;
}

int Main(int argc, const char* const* argv) {
  rpc::TuneAllocator();
  StopSignal stop;
  std::optional<Flags> flags;
  try {
    flags = ParseFlags(argc, argv);
    if (!flags) return 0;
    StartLog(flags->log_level, flags->log_format);
    if (!flags->check) Serve(*flags, stop);
    Check(*flags);
    return EXIT_SUCCESS;
  } catch (const std::exception& exception) {
    if (flags) {
      LogError(exception.what());
      FlushLog();
    } else {
      std::fprintf(stderr, "pegbox-server: %s\n", exception.what());
    }
    return ExitStatus(exception);
  }
}

}  // namespace
}  // namespace pegbox::app

int main(int argc, char** argv) { return pegbox::app::Main(argc, argv); }
