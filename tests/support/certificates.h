// Throwaway TLS files, made with the openssl command.
#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "tests/support/process.h"

namespace pegbox::testing {

// Makes NAME.pem and NAME.key for each of:
//
//   ca, other-ca   two authorities
//   server         signed by ca, for the name localhost and the address 127.0.0.1
//   client         signed by ca
//   middle         an intermediate authority, signed by ca
//   junior         signed by middle
//   stranger       signed by other-ca
class Certificates {
 public:
  Certificates() {
    const Finished made = RunProgram({.arguments = {"sh", "-ec", R"(
      make() {
        name=$1; shift
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 \
          -subj "/CN=$name" -keyout "$name.key" -out "$name.pem" "$@"
      }
      make ca
      make other-ca
      make server -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost,IP:127.0.0.1
      make client -CA ca.pem -CAkey ca.key
      make middle -CA ca.pem -CAkey ca.key
      make junior -CA middle.pem -CAkey middle.key
      make stranger -CA other-ca.pem -CAkey other-ca.key)"},
                                      .directory = directory_.path()});
    if (made.status != 0) throw std::runtime_error("openssl failed: " + made.err);
  }

  std::string Path(const std::string& file) const { return directory_.PathOf(file); }

  std::string Contents(const std::string& file) const {
    std::ostringstream contents;
    contents << std::ifstream(Path(file)).rdbuf();
    return contents.str();
  }

 private:
  TempDirectory directory_;
};

}  // namespace pegbox::testing
