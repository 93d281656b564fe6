#include "server/grpc/credentials.h"

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>

#if PEGBOX_GRPC_CREDENTIALS_HOLD_CORE
#include <grpc/credentials.h>
#endif

namespace pegbox::rpc {
namespace {

// gRPC's C++ classes can renew only from paths that they watch themselves, unchecked. Its core can
// ask this before each handshake instead.
class CertificateFetcher {
 public:
  explicit CertificateFetcher(const CurrentTls& tls) : tls_(tls) {}

  grpc_server_credentials* NewCoreCredentials() {
    const auto clients = tls_.Get()->authority.empty()
                             ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                             : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
    return grpc_ssl_server_credentials_create_with_options(
        grpc_ssl_server_credentials_create_options_using_config_fetcher(clients, Fetch, this));
  }

 private:
  static grpc_ssl_certificate_config_reload_status Fetch(
      void* fetcher, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<CertificateFetcher*>(fetcher);
    const std::lock_guard lock(self.mutex_);
    const std::shared_ptr<const TlsCredentials> tls = self.tls_.Get();
    if (std::exchange(self.given_, tls) == tls) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair pair = {tls->key.c_str(), tls->certificate.c_str()};
    // gRPC asserts that there are roots, even where it asks no client for a certificate.
    const std::string& roots = tls->authority.empty() ? tls->certificate : tls->authority;
    *config = grpc_ssl_server_certificate_config_create(roots.c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  const CurrentTls& tls_;
  std::mutex mutex_;
  std::shared_ptr<const TlsCredentials> given_;
};

class RenewableCredentials final : private CertificateFetcher, public grpc::ServerCredentials {
 public:
#if PEGBOX_GRPC_CREDENTIALS_HOLD_CORE
  explicit RenewableCredentials(const CurrentTls& tls)
      : CertificateFetcher(tls), grpc::ServerCredentials(NewCoreCredentials()) {}
#else
  explicit RenewableCredentials(const CurrentTls& tls) : CertificateFetcher(tls) {}

  // The server has no such processor.
  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}

 private:
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    return grpc_server_add_http2_port(server, address.c_str(), core_.get());
  }

  std::shared_ptr<grpc_server_credentials> core_{NewCoreCredentials(),
                                                 grpc_server_credentials_release};
#endif
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> MakeCredentials(const CurrentTls* tls) {
  if (tls == nullptr) return grpc::InsecureServerCredentials();
  return std::make_shared<RenewableCredentials>(*tls);
}

}  // namespace pegbox::rpc
