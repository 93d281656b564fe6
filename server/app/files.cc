#include "server/app/files.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "server/games/pegs/formats/weights_text.h"

namespace pegbox::app {
namespace {

bool IsName(std::string_view name) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
  };
  return !name.empty() && name.size() <= 64 && std::all_of(name.begin(), name.end(), allowed);
}

// The first object of its kind in a PEM text.
template <typename T>
std::shared_ptr<T> ParsePem(const std::string& pem, T* (*read)(BIO*, T**, pem_password_cb*, void*),
                            void (*release)(T*), std::string_view kind) {
  const std::shared_ptr<BIO> input(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())),
                                   BIO_free);
  const auto no_password = [](char*, int, int, void*) { return -1; };
  std::shared_ptr<T> object(read(input.get(), nullptr, no_password, nullptr), release);
  if (!object) throw InvalidArgument("it holds no {} in PEM form", kind);
  return object;
}

std::shared_ptr<X509> ParseCertificate(const std::string& pem) {
  return ParsePem(pem, PEM_read_bio_X509, X509_free, "certificate");
}

std::string CheckedCertificate(std::string pem) {
  ParseCertificate(pem);
  return pem;
}

}  // namespace

engine::WeightSets LoadWeightSets(const std::vector<std::string>& items) {
  engine::WeightSets sets;
  for (const std::string& item : items) {
    const size_t equals = item.find('=');
    const std::string name = item.substr(0, equals);
    if (equals == std::string::npos || !IsName(name)) {
      throw InvalidArgument(
          "--weight-set: {} is not NAME=FILE, with a name of up to 64 letters, digits, and _ - .",
          Quote(item));
    }
    if (sets.contains(name)) throw InvalidArgument("--weight-set: {} is given twice", Quote(name));
    sets.emplace(name, ReadFlagFile("--weight-set", item.substr(equals + 1), pegs::ParseWeights));
  }
  return sets;
}

std::optional<Tls> LoadTls(const Flags& flags) {
  if (!flags.tls_cert && !flags.tls_key && !flags.tls_ca) return std::nullopt;
  if (!flags.tls_cert || !flags.tls_key) {
    throw InvalidArgument("TLS needs both --tls-cert and --tls-key");
  }
  Tls tls;
  tls.certificate = ReadFlagFile("--tls-cert", *flags.tls_cert, CheckedCertificate);
  tls.key = ReadFlagFile("--tls-key", *flags.tls_key, [&](std::string pem) {
    const auto key = ParsePem(pem, PEM_read_bio_PrivateKey, EVP_PKEY_free, "unencrypted key");
    if (X509_check_private_key(ParseCertificate(tls.certificate).get(), key.get()) != 1) {
      throw InvalidArgument("it is not the key of the certificate in --tls-cert");
    }
    return pem;
  });
  if (flags.tls_ca) tls.authority = ReadFlagFile("--tls-ca", *flags.tls_ca, CheckedCertificate);
  return tls;
}

}  // namespace pegbox::app
