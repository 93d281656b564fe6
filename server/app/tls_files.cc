#include "server/app/tls_files.h"

#include <fmt/chrono.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "server/app/files.h"
#include "server/app/monitoring/log.h"

namespace pegbox::app {
namespace {

using Certificate = std::shared_ptr<X509>;

std::shared_ptr<BIO> InputOf(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free};
}

int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

// Those before any that is damaged. There is at least one.
std::vector<Certificate> ParseCertificates(const std::string& pem) {
  std::vector<Certificate> all;
  const auto input = InputOf(pem);
  while (X509* const next = PEM_read_bio_X509(input.get(), nullptr, NoPassword, nullptr)) {
    all.emplace_back(next, X509_free);
  }
  ERR_clear_error();
  if (all.empty()) throw InvalidArgument("it holds no certificate in PEM form");
  return all;
}

std::string CheckedCertificates(std::string pem) {
  ParseCertificates(pem);
  return pem;
}

std::string CheckedKey(std::string pem, const std::string& chain) {
  const std::shared_ptr<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(InputOf(pem).get(), nullptr, NoPassword, nullptr), EVP_PKEY_free);
  if (!key) throw InvalidArgument("it holds no unencrypted key in PEM form");
  if (X509_check_private_key(ParseCertificates(chain)[0].get(), key.get()) != 1) {
    throw InvalidArgument("it is not the key of the certificate in --tls-cert");
  }
  return pem;
}

// A key or a signature can be too weak for OpenSSL's settings.
std::string CheckedChain(std::string pem) {
  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  const std::vector<Certificate> chain = ParseCertificates(pem);
  for (const Certificate& certificate : chain) {
    const bool is_accepted = certificate == chain[0]
                                 ? SSL_CTX_use_certificate(context.get(), certificate.get()) == 1
                                 : SSL_CTX_add1_chain_cert(context.get(), certificate.get()) == 1;
    if (is_accepted) continue;
    const char* const reason = ERR_reason_error_string(ERR_get_error());
    throw InvalidArgument("OpenSSL refuses it: {}",
                          reason != nullptr ? reason : "it gives no reason");
  }
  return pem;
}

TlsCredentials ReadTls(const Flags& flags) {
  if (!flags.tls_cert || !flags.tls_key) {
    throw InvalidArgument("TLS needs both --tls-cert and --tls-key");
  }
  TlsCredentials tls;
  tls.certificate = ReadFlagFile("--tls-cert", *flags.tls_cert, CheckedChain);
  tls.key = ReadFlagFile("--tls-key", *flags.tls_key, [&](std::string pem) {
    return CheckedKey(std::move(pem), tls.certificate);
  });
  if (flags.tls_ca) tls.authority = ReadFlagFile("--tls-ca", *flags.tls_ca, CheckedCertificates);
  return tls;
}

std::time_t TimeOf(const ASN1_TIME* time) {
  std::tm parts{};
  ASN1_TIME_to_tm(time, &parts);
  return timegm(&parts);
}

std::time_t ExpiryOf(const TlsCredentials& tls) {
  return TimeOf(X509_get0_notAfter(ParseCertificates(tls.certificate)[0].get()));
}

std::string InUtc(std::time_t time) { return fmt::format("{:%FT%TZ}", fmt::gmtime(time)); }

// What a server can start with, but should not exchange for files that work.
std::optional<std::string> FlawOf(const TlsCredentials& tls) {
  for (const auto& [flag, pem] :
       {std::pair("--tls-cert", &tls.certificate), {"--tls-ca", &tls.authority}}) {
    size_t begun = 0;
    for (size_t at = 0; (at = pem->find("-----BEGIN CERT", at)) != std::string::npos; ++at) ++begun;
    if (begun > 0 && begun > ParseCertificates(*pem).size()) {
      return fmt::format("{}: one of its certificates is damaged or cut short", flag);
    }
  }
  const std::time_t now = std::time(nullptr);
  const std::time_t start =
      TimeOf(X509_get0_notBefore(ParseCertificates(tls.certificate)[0].get()));
  if (now < start) return "--tls-cert: the certificate is not valid until " + InUtc(start);
  if (now > ExpiryOf(tls)) return "--tls-cert: the certificate expired at " + InUtc(ExpiryOf(tls));
  return std::nullopt;
}

// The files as they are now, or else what is wrong with them.
struct Look {
  bool operator==(const Look&) const = default;

  TlsCredentials tls = {};
  std::string fault = {};
};

Look LookAt(const Flags& flags) {
  try {
    return {ReadTls(flags)};
  } catch (const Error& error) {
    return {{}, error.what()};
  }
}

}  // namespace

std::unique_ptr<TlsFiles> TlsFiles::Load(const Flags& flags) {
  if (!flags.tls_cert && !flags.tls_key && !flags.tls_ca) return nullptr;
  TlsCredentials tls = ReadTls(flags);
  if (const std::optional<std::string> flaw = FlawOf(tls)) LogWarning(*flaw);
  return std::make_unique<TlsFiles>(flags, std::move(tls));
}

TlsFiles::TlsFiles(const Flags& flags, TlsCredentials tls)
    : flags_(flags), current_(std::move(tls)), expiry_(ExpiryOf(*current_.Get())) {}

void TlsFiles::Watch() {
  // A pipe can be read only once.
  const auto is_stream = [](const std::optional<std::string>& path) {
    std::error_code missing;
    return path && (path == "-" || std::filesystem::is_other(*path, missing));
  };
  if (is_stream(flags_.tls_cert) || is_stream(flags_.tls_key) || is_stream(flags_.tls_ca)) return;
  watcher_ = std::jthread([this](const std::stop_token& stop) { Renew(stop); });
}

// A certificate and its key are seldom replaced in one step, so only files that look the same twice
// running are judged.
void TlsFiles::Renew(const std::stop_token& stop) {
  Look before;
  std::string logged_fault;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    Look now = LookAt(flags_);
    if (std::exchange(before, now) != now) continue;
    const bool is_in_use = now.tls == *current_.Get();
    if (now.fault.empty() && !is_in_use) now.fault = FlawOf(now.tls).value_or("");
    renewal_is_refused_ = !now.fault.empty();
    if (std::exchange(logged_fault, now.fault) != now.fault && !now.fault.empty()) {
      LogError("keeping the old TLS files, since the new ones are bad: " + now.fault);
    }
    if (is_in_use || !now.fault.empty()) continue;
    expiry_ = ExpiryOf(now.tls);
    current_.Replace(std::move(now.tls));
    LogInfo("renewed the TLS files; the certificate lasts until " + InUtc(expiry_));
  }
}

}  // namespace pegbox::app
