#include "server/grpc/server.h"

#include <absl/synchronization/mutex.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <malloc.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <algorithm>
#include <climits>
#include <list>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/grpc/connections.h"
#include "server/grpc/credentials.h"
#include "server/grpc/health_service.h"
#include "server/grpc/solver_service.h"
#include "server/grpc/tuning.h"

namespace pegbox::rpc {
namespace {

// For the last replies to leave. A client that neither sends nor reads would take for ever.
constexpr std::chrono::milliseconds kDrainTime(500);

// INT_MAX, which gRPC takes for "no limit", if it is more.
int Milliseconds(Duration duration) {
  return static_cast<int>(std::min<int64_t>(duration / std::chrono::milliseconds(1), INT_MAX));
}

}  // namespace

void TuneGrpc(grpc::ServerBuilder& builder) {
  // Debian's Abseil is built with this check on, and gRPC takes many locks for each call.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  builder.SetMaxReceiveMessageSize(api::kMaxMessageBytes);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // The bandwidth probe would widen every stream's window, and so let in requests that wait for
  // their turn.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  // gRPC would inflate a whole message before it checked its size.
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  // A solving call is silent, and gRPC would end it for more than one ping in five minutes.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 50);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // Past the UploadLimiter, only a flood of oversized requests on many connections gets this far.
  // gRPC then cancels calls, and not only the greedy ones, to free their buffers.
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(96 * kMiB));
}

void TuneAllocator() {
  // Freed memory stays resident in whichever arena it came from, and glibc would make eight a core.
  mallopt(M_ARENA_MAX, 4);
  // Each arena keeps what a full batch needs, which would otherwise be faulted in again every time.
  mallopt(M_MMAP_THRESHOLD, 2 * kMiB);
  mallopt(M_TRIM_THRESHOLD, 8 * kMiB);
}

struct Server::Parts {
  Parts(engine::Engine& engine, const ServerOptions& options)
      : engine(engine),
        dispatcher(engine, options.observer),
        solver(dispatcher, MayCloseSoon(options.listen ? options.max_connection_age : kForever)) {}

  SolverService::MayCloseSoon MayCloseSoon(Duration max_age) {
    if (max_age >= kForever) return nullptr;
    return [this, max_age](const std::string& peer) {
      const auto connection = connections.Find(peer);
      // gRPC takes up to a tenth off each connection's age, so that they do not end together.
      return !connection || Clock::now() - connection->time >= max_age / 100 * 85;
    };
  }

  // Ends the work of every call, and waits a moment for them to say so.
  void EndCalls(Duration patience) {
    solver.IgnoreNewCalls();
    engine.Abort();
    solver.AwaitAllCalls(Clock::now() + patience);
  }

  engine::Engine& engine;
  api::Dispatcher dispatcher;
  SolverService solver;
  HealthService health;
  grpc::AsyncGenericService generic;
  Connections connections;
  std::optional<Listener> listener;
  std::shared_ptr<grpc::ServerCredentials> credentials;
  UploadLimiter uploads;
  std::list<EventLoop> loops;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> acceptor;
  std::unique_ptr<grpc::Server> server;
};

Server::Server(engine::Engine& engine, const ServerOptions& options)
    : parts_(std::make_unique<Parts>(engine, options)) {
  Parts& parts = *parts_;
  grpc::ServerBuilder builder;
  TuneGrpc(builder);
  builder.RegisterAsyncGenericService(&parts.generic);
  // Reflection lists only registered services. One that is registered for a host takes only the
  // calls to that host, and no host has this name.
  for (grpc::Service* service : options.listed_services) builder.RegisterService("\n", service);
  if (options.listen) {
    parts.listener.emplace(*options.listen);
    parts.credentials = MakeCredentials(options.tls);
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               Milliseconds(options.max_connection_age));
    parts.acceptor = builder.experimental().AddExternalConnectionAcceptor(
        grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD, parts.credentials);
  }
  while (std::ssize(parts.loops) < (parts.listener ? parts.dispatcher.TransportThreads() : 1)) {
    parts.loops.emplace_back(builder.AddCompletionQueue(), parts.generic, parts.uploads,
                             parts.listener ? &parts.connections : nullptr);
  }
  parts.server = builder.BuildAndStart();
  if (!parts.server) throw Error(ErrorCode::kUnavailable, "gRPC cannot start its server");
  const auto route = [&parts](const std::shared_ptr<GenericCall>& call) {
    if (!parts.solver.Handle(call) && !parts.health.Handle(call))
      call->End({grpc::UNIMPLEMENTED, ""});
  };
  for (EventLoop& loop : parts.loops) loop.Start(route);
  if (!parts.listener) return;
  parts.listener->Start([&parts](const Listener::Accepted& accepted) {
    // gRPC sets this on the connections that it accepts itself.
    constexpr int kUnacknowledgedMilliseconds = 20'000;
    setsockopt(accepted.socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &kUnacknowledgedMilliseconds,
               sizeof kUnacknowledgedMilliseconds);
    parts.connections.Add(accepted);
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters connection;
    connection.listener_fd =
        accepted.listening_socket;  // A current gRPC drops a connection without it.
    connection.fd = accepted.socket;
    parts.acceptor->HandleNewConnection(&connection);
  });
}

Server::~Server() {
  if (parts_->listener) parts_->listener->Stop();
  parts_->EndCalls(kDrainTime);
  parts_->server->Shutdown(std::chrono::system_clock::now());
  for (EventLoop& loop : parts_->loops) loop.Stop();
}

int Server::port() const { return parts_->listener->port(); }

api::Dispatcher& Server::dispatcher() const { return parts_->dispatcher; }

std::shared_ptr<grpc::Channel> Server::Connect() const {
  return parts_->server->InProcessChannel({});
}

void Server::BeginStop() {
  parts_->solver.BeginStop();
  parts_->health.StopServing();
}

// A client that balances by itself keeps calling for as long as its connection is open, and each
// retry may come back here. So refusing its calls would use up their attempts, and the server
// answers them while it waits for the older ones.
//
// gRPC's own Shutdown() ends the calls that cross it with CANCELLED, which nobody retries. Instead
// the last calls get no answer, and the program's exit closes their connections. That costs each of
// them one attempt, with UNAVAILABLE, and their retries go to another replica.
void Server::Drain(Duration grace) {
  BeginStop();
  const Clock::time_point end = Clock::now() + grace;
  parts_->solver.AwaitEarlyCalls(end);
  parts_->solver.WithholdLargeReplies();
  parts_->solver.AwaitLargeReplies(std::max(end, Clock::now() + kDrainTime));
  // This silence is kept short, since the calls that meet it are using up their deadlines.
  parts_->EndCalls(TimeToRead(0) / 2);
  std::this_thread::sleep_for(TimeToRead(0));
}

}  // namespace pegbox::rpc
