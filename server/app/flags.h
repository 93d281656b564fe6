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
  // If set without `http_listen`, HTTP is served on 127.0.0.1:8080, or on a free port if that is
  // busy.
  bool page = false;
  std::vector<std::string> cors_origins;
  std::vector<std::string> http_hosts;
  std::optional<Address> metrics_listen;
  // The engine's options, except for the weight sets and the shipped folders, which are filled in
  // later.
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
  // Validates the other flags and their files, and exits without serving.
  bool check = false;
  std::string log_level = "info";
  std::string log_format = "text";
};

// A flag overrides its environment variable, which overrides the config file. Returns nothing if it
// printed the help or the version. Throws an Error of kInvalidArgument that names the flag.
std::optional<Flags> ParseFlags(int argc, const char* const* argv);

}  // namespace pegbox::app
