// What a server needs to serve TLS.
#pragma once

#include <string>

namespace pegbox {

// The contents of PEM files.
struct Tls {
  std::string certificate;
  std::string key;
  // If there is one, a client must show a certificate that it signed.
  std::string authority;
};

}  // namespace pegbox
