// The options that say which server to ask, and how.
#pragma once

#include <string>

#include "client/cli/terminal/option_values.h"
#include "server/grpc/local.h"

namespace pegbox::client {

inline constexpr Seconds kDefaultTimeout{60};

struct ConnectionOptions {
  std::string server = "localhost:50051";  // One target, or several with commas between.
  bool local = false;
  rpc::LocalOptions local_options;
  // The timeout for each call, including its retries. If unset, it is the call's time limit plus
  // kDefaultTimeout.
  std::optional<Seconds> timeout;

  // Any of these turns TLS on, and then nothing is ever sent in plain text.
  bool tls = false;
  Text tls_ca;
  Text tls_cert;
  Text tls_key;
  Text tls_server_name;

  bool UsesTls() const { return tls || tls_ca || tls_cert || tls_key || tls_server_name; }
};

}  // namespace pegbox::client
