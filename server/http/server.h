// The HTTP server: the calls in the Connect protocol, /healthz and the page.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/api/dispatcher.h"
#include "server/base/listener.h"
#include "server/base/tls.h"
#include "server/http/router.h"

namespace pegbox::http {

struct ServerOptions {
  Address listen;
  // Null for plain text. It must outlive the server.
  const CurrentTls* tls = nullptr;
  // As ParseOrigin() and ParseHostName() give them.
  std::vector<std::string> cors_origins = {};
  std::vector<std::string> host_names = {};
  // A connection of this age is closed after its next response.
  Duration max_connection_age = kForever;
  std::span<const StaticFile> page = {};
  // If set, the server serves only /metrics, with the text that this function returns.
  std::function<std::string()> metrics = nullptr;
};

// To stop it, call BeginStop() and AwaitEarlyRequests(), abort the engine's work, and call Close().
class Server {
 public:
  // Starts serving. The dispatcher must outlive the server. Throws an Error if it cannot listen.
  Server(api::Dispatcher& dispatcher, const ServerOptions& options);
  // The engine must have finished or aborted all of this server's calls.
  ~Server();

  // The port that was bound.
  int port() const;

  // Turns /healthz to 503, and closes each connection after its next response. Calls are still
  // answered.
  void BeginStop();
  // Returns once the requests that came before the stop have had their responses, or at `end`.
  void AwaitEarlyRequests(Clock::time_point end) const;
  // Refuses new connections, and gives the last responses a moment to leave.
  void Close();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pegbox::http
