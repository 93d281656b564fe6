// The server's flags, from the command line, PEGBOX_* variables and a config file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/base/listener.h"
#include "server/engine/options.h"

namespace pegbox::app {

struct Flags {
  Address listen = {"127.0.0.1", 50051};
  std::optional<Address> http_listen;
  // Without `http_listen`, HTTP is served wherever there is room on loopback.
  bool page = false;
  std::vector<std::string> cors_origins;
  std::vector<std::string> http_hosts;
  std::optional<Address> metrics_listen;
  // All but its weight sets, which are still in their files, and its books.
  engine::Options engine;
  bool no_books = false;
  // NAME=FILE.
  std::vector<std::string> weight_sets;
  Duration grace = std::chrono::seconds(10);
  Duration max_connection_age = kForever;
  std::optional<std::string> tls_cert;
  std::optional<std::string> tls_key;
  std::optional<std::string> tls_ca;
  Duration slow_call = std::chrono::seconds(2);
  // Only checks the rest.
  bool check = false;
  std::string log_level = "info";
  std::string log_format = "text";
};

// A flag beats its variable, which beats the config file. Returns nothing once it has printed the
// help or the version. Throws an Error of kInvalidArgument that names the flag.
std::optional<Flags> ParseFlags(int argc, const char* const* argv);

}  // namespace pegbox::app
