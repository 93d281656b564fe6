// Serves one client's requests in turn, over HTTP/1.1.
#pragma once

#include <boost/asio/io_context.hpp>
#include <memory>

#include "server/api/dispatcher.h"
#include "server/http/client_limiter.h"
#include "server/http/requests_in_flight.h"
#include "server/http/router.h"

namespace boost::asio::ssl {
class context;
}  // namespace boost::asio::ssl

namespace pegbox::http {

// What all of a server's connections use.
struct SharedState {
  api::Dispatcher& dispatcher;
  Router router;
  ClientLimiter clients;
  Duration max_connection_age;
  // The requests that arrived before the shutdown began, and those that arrived after.
  RequestsInFlight early_requests = {};
  RequestsInFlight late_requests = {};
};

// Takes over a connected socket, and returns at once. One thread runs `loop`. `tls` is null for
// plain text.
void Serve(SharedState& shared, boost::asio::io_context& loop, int socket,
           std::shared_ptr<boost::asio::ssl::context> tls);

}  // namespace pegbox::http
