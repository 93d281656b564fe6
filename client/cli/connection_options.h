// The options that say which server to ask, and how.
#pragma once

#include <string>

#include "client/cli/options.h"

namespace pegbox::client {

struct ConnectionOptions {
  std::string server = "localhost:50051";  // One target, or several with commas between.
  bool local = false;
  // These two are only for `local`.
  Text tables;
  bool no_books = false;
  Seconds timeout{60};  // For each call, with its retries.

  // Any of these turns TLS on, and then nothing is ever sent in plain text.
  bool tls = false;
  Text tls_ca;
  Text tls_cert;
  Text tls_key;
  Text tls_server_name;

  bool UsesTls() const { return tls || tls_ca || tls_cert || tls_key || tls_server_name; }
};

}  // namespace pegbox::client
