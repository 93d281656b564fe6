#include "server/http/server.h"

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ssl/context.hpp>
#include <deque>
#include <thread>

#include "server/base/listener.h"
#include "server/http/connection.h"

namespace pegbox::http {
namespace {

namespace asio = boost::asio;

// For the last responses to leave. A client that does not read would take for ever.
constexpr std::chrono::milliseconds kDrainTime(500);

std::shared_ptr<asio::ssl::context> TlsContext(const TlsCredentials& tls) {
  using Context = asio::ssl::context;
  auto context = std::make_shared<Context>(Context::tls_server);
  context->set_options(Context::no_sslv3 | Context::no_tlsv1 | Context::no_tlsv1_1);
  // Like gRPC, this takes the certificates before any that is damaged. The files have been checked.
  boost::system::error_code damage;
  context->use_certificate_chain(asio::buffer(tls.certificate), damage);
  context->use_private_key(asio::buffer(tls.key), Context::pem);
  // Clients resume with tickets, which cost the server no memory.
  SSL_CTX_set_session_cache_mode(context->native_handle(), SSL_SESS_CACHE_OFF);
  if (tls.authority.empty()) return context;
  context->add_certificate_authority(asio::buffer(tls.authority), damage);
  // As gRPC does, this trusts an intermediate authority without the root that signed it.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->native_handle()),
                              X509_V_FLAG_PARTIAL_CHAIN);
  context->set_verify_mode(asio::ssl::verify_peer | asio::ssl::verify_fail_if_no_peer_cert);
  // Without a name for its sessions, OpenSSL fails a verified client that tries to resume one.
  const unsigned char name[] = "pegbox";
  SSL_CTX_set_session_id_context(context->native_handle(), name, sizeof name);
  return context;
}

// Half of the process's file descriptors stay free for gRPC, and for calls that are being solved.
ClientLimiter::Capacity LimitsOfProcess(const ServerOptions& options) {
  ClientLimiter::Capacity limits;
  // TLS takes about 80 KiB more for each connection.
  if (options.tls != nullptr) limits.waiting_connections = 512;
  if (options.metrics) limits.waiting_connections = 64;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  limits.waiting_connections = std::min<size_t>(limits.waiting_connections, files.rlim_cur / 2);
  return limits;
}

}  // namespace

struct Server::Parts {
  Parts(api::Dispatcher& dispatcher, const ServerOptions& options)
      : listener(options.listen),
        tls(options.tls),
        shared{dispatcher,
               Router({options.cors_origins, options.host_names, listener.is_on_loopback(),
                       options.tls != nullptr},
                      options.page, options.metrics),
               ClientLimiter(LimitsOfProcess(options)), options.max_connection_age} {}

  void Run(asio::io_context& loop, const std::stop_token& stop) {
    const auto keep_running = asio::make_work_guard(loop);
    const std::stop_callback end(stop, [&] { loop.stop(); });
    while (!loop.stopped()) {
      loop.run_for(std::chrono::seconds(1));
      shared.clients.DropExpired();
    }
  }

  // Null for plain text.
  std::shared_ptr<asio::ssl::context> ContextForNewConnection() {
    if (tls == nullptr) return nullptr;
    const std::lock_guard lock(mutex);
    const std::shared_ptr<const TlsCredentials> files = tls->Get();
    if (std::exchange(files_of_context, files) != files) context = TlsContext(*files);
    return context;
  }

  Listener listener;
  const CurrentTls* const tls;
  std::mutex mutex;
  std::shared_ptr<const TlsCredentials> files_of_context;
  std::shared_ptr<asio::ssl::context> context;
  SharedState shared;
  std::deque<asio::io_context> loops;
  std::atomic<size_t> connections = 0;
  std::vector<std::jthread> threads;
};

Server::Server(api::Dispatcher& dispatcher, const ServerOptions& options)
    : parts_(std::make_unique<Parts>(dispatcher, options)) {
  Parts& parts = *parts_;
  while (std::ssize(parts.loops) < (options.metrics ? 1 : dispatcher.TransportThreads())) {
    asio::io_context& loop = parts.loops.emplace_back(1);
    parts.threads.emplace_back([&](const std::stop_token& stop) { parts.Run(loop, stop); });
  }
  parts.listener.Start([&parts](const Listener::Accepted& accepted) {
    Serve(parts.shared, parts.loops[parts.connections++ % parts.loops.size()], accepted.socket,
          parts.ContextForNewConnection());
  });
}

Server::~Server() { Close(); }

int Server::port() const { return parts_->listener.port(); }

void Server::BeginStop() { parts_->shared.router.BeginStop(); }

void Server::AwaitEarlyRequests(Clock::time_point end) const {
  parts_->shared.early_requests.AwaitNone(end);
}

void Server::Close() {
  parts_->listener.Stop();
  const Clock::time_point end = Clock::now() + kDrainTime;
  parts_->shared.early_requests.AwaitNone(end);
  parts_->shared.late_requests.AwaitNone(end);
}

}  // namespace pegbox::http
