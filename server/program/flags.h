// The server's flags, from the command line, PEGBOX_* variables and a config file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/options.h"
#include "program/address.h"

namespace pegbox::program {

struct Flags {
  Address listen = {"127.0.0.1", 50051};
  std::optional<Address> metrics_listen;
  // All but its weight sets, which are still in their files.
  engine::Options engine;
  // NAME=FILE.
  std::vector<std::string> weight_sets;
  engine::Duration grace = std::chrono::seconds(10);
  engine::Duration max_connection_age = engine::kForever;
  std::optional<std::string> tls_cert;
  std::optional<std::string> tls_key;
  std::optional<std::string> tls_ca;
  std::string log_level = "info";
  std::string log_format = "text";
};

// A flag beats its variable, which beats the config file. Returns nothing once it has printed the
// help or the version. Throws an Error of kInvalidArgument that names the flag.
std::optional<Flags> ParseFlags(int argc, const char* const* argv);

}  // namespace pegbox::program
