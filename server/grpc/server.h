// The gRPC server: its port, its TLS, its health and its shutdown.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/api/dispatcher.h"
#include "server/api/observer.h"
#include "server/base/listener.h"
#include "server/base/tls.h"
#include "server/engine/engine.h"

namespace grpc {
class Channel;
class Service;
}  // namespace grpc

namespace pegbox::rpc {

struct ServerOptions {
  // The address to listen on. If unset, only Connect() reaches the server.
  std::optional<Address> listen = {};
  // Null for plain text. It must outlive the server.
  const CurrentTls* tls = nullptr;
  // Clients reconnect when a connection reaches this age, and so find new replicas. Their calls in
  // flight carry on.
  Duration max_connection_age = kForever;
  api::Observer observer = nullptr;
  // Services that are registered only so that gRPC reflection lists them; no call reaches them.
  // They must outlive the server.
  std::vector<grpc::Service*> listed_services = {};
};

class Server {
 public:
  // Starts serving. The engine must outlive the server. Throws an Error if it cannot listen.
  Server(engine::Engine& engine, const ServerOptions& options);
  // Calls that are still in flight end with UNAVAILABLE.
  ~Server();

  // The port that was bound.
  int port() const;

  // The dispatcher, which the HTTP server uses too.
  api::Dispatcher& dispatcher() const;

  // A channel that stays inside this process.
  std::shared_ptr<grpc::Channel> Connect() const;

  // Turns health to NOT_SERVING. Calls are still answered.
  void BeginStop();
  // Graceful shutdown: calls BeginStop(), and returns once the calls then in flight have ended.
  // Those that outlast `grace` end with UNAVAILABLE. From then on no call is answered, and the
  // program should exit without destroying the server, so that clients retry the unanswered calls.
  void Drain(Duration grace);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pegbox::rpc
