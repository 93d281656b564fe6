// The gRPC server: its port, its TLS, its health and its shutdown.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/api/observer.h"
#include "server/engine/engine.h"

namespace grpc {
class Channel;
class Server;
class Service;
}  // namespace grpc

namespace pegbox::rpc {

// The contents of PEM files.
struct Tls {
  std::string certificate;
  std::string key;
  // If there is one, a client must show a certificate that it signed.
  std::string authority;
};

struct ServerOptions {
  // HOST:PORT. With none, only Connect() reaches the server.
  std::string listen = {};
  std::optional<Tls> tls = std::nullopt;
  // Clients then reconnect, and so find new replicas. Their calls in flight carry on.
  Duration max_connection_age = kForever;
  api::Observer observer = nullptr;
};

class Server {
 public:
  // Starts serving. The engine must outlive the server. Throws an Error if it cannot listen.
  Server(engine::Engine& engine, const ServerOptions& options);
  // Shuts down with no grace.
  ~Server();

  // The port that was bound.
  int port() const { return port_; }

  // A channel that stays inside this process.
  std::shared_ptr<grpc::Channel> Connect() const;

  // Turns health to NOT_SERVING and refuses new calls. The port stays open, so that health checks
  // can see why.
  void Close();
  // Closes, and returns once the calls in flight have ended: with UNAVAILABLE if they outlast
  // `grace`.
  void Shutdown(Duration grace);

 private:
  engine::Engine& engine_;
  std::unique_ptr<grpc::Service> service_;
  std::unique_ptr<grpc::Server> server_;
  int port_ = 0;
};

}  // namespace pegbox::rpc
