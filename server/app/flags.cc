#include "server/app/flags.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <iostream>
#include <system_error>

#include "server/app/config_file.h"
#include "server/app/files.h"
#include "server/base/command_line.h"
#include "server/base/error.h"
#include "server/engine/machine.h"
#include "server/http/origin_policy.h"

namespace pegbox::app {
namespace {

constexpr const char* kFooter = R"(
Precedence: flag, environment variable, config file. In a variable, commas separate the values
of a flag that can be repeated.

Examples:
  pegbox-server --weight-set contest=weights.txt --warm 3x4-classic
  pegbox-server --listen 0.0.0.0:50051 --metrics-listen 0.0.0.0:9090 --log-format json
  pegbox-server --http-listen 127.0.0.1:8080 --cors-origin http://localhost:3000
  pegbox-server --tls-cert server.pem --tls-key server.key --tls-ca clients.pem)";

Duration ParsePositiveDuration(std::string_view text) {
  const Duration duration = ParseDuration(text);
  if (duration < std::chrono::milliseconds(1)) throw InvalidArgument("must be at least 1ms");
  return duration;
}

int ParseThreads(const std::string& text) {
  constexpr int kMaxThreads = 1024;
  int threads = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), threads);
  if (end != text.data() + text.size() || threads < 1 || threads > kMaxThreads) {
    throw InvalidArgument("{} is not a number from 1 to {}", Quote(text), kMaxThreads);
  }
  return threads;
}

auto OneOf(std::vector<std::string> words) {
  return [words = std::move(words)](const std::string& text) {
    std::string word = CLI::detail::to_lower(text);
    if (std::find(words.begin(), words.end(), word) == words.end()) {
      throw InvalidArgument("{} is not one of {}", Quote(text), CLI::detail::join(words, ", "));
    }
    return word;
  };
}

void AddEngineOptions(CLI::App& app, Flags& flags) {
  engine::Options& options = flags.engine;
  AddParsed(app, "--threads", options.threads, ParseThreads,
            "Threads for building large tables and searching [the CPUs that the container allows]")
      ->type_name("N");
  AddParsed(
      app, "--memory", options.memory_bytes, ParseBytes,
      "Memory budget for tables, searches and queued calls [1GiB, or less in a small container]")
      ->type_name("SIZE");
  AddParsed(app, "--max-solve-time", options.max_solve_time, ParsePositiveDuration,
            "The longest that a call may take [60s]")
      ->type_name("TIME");
  app.add_option("--weight-set", flags.weight_sets, "Loads peg weights that requests can name")
      ->type_name("NAME=FILE")
      ->delimiter(',')
      ->take_all();
  app.add_option("--warm", options.warm,
                 "Builds a table at start-up and keeps it in memory, such as 3x4-classic or "
                 "triangle21-jumps-only:NAME (NAME is a weight set)")
      ->type_name("TABLE")
      ->delimiter(',')
      ->take_all();
  app.add_option("--tables", options.tables_folder, "Answers from the table files in this folder")
      ->type_name("DIR");
  app.add_option("--networks", options.own_networks_folder,
                 "Estimates with the classic.weights or alternating.weights in this folder")
      ->type_name("DIR");
  app.add_option("--proofs", options.proofs_file,
                 "Keeps what took long to prove in this SQLite file, of at most 1GiB")
      ->type_name("FILE");
  app.add_flag("--no-books", flags.no_books,
               "Does not use the opening books for 4x4 and 3x5 that ship with pegbox");
}

void AddServingOptions(CLI::App& app, Flags& flags) {
  AddParsed(app, "--listen", flags.listen, Address::Parse,
            "Where to serve gRPC; port 0 picks a free port [127.0.0.1:50051]")
      ->type_name("HOST:PORT");
  AddParsed(app, "--metrics-listen", flags.metrics_listen, Address::Parse,
            "Where to serve Prometheus's /metrics")
      ->type_name("HOST:PORT");
  AddParsed(app, "--grace", flags.grace, ParseDuration,
            "How long calls in flight may go on after SIGTERM [10s]")
      ->type_name("TIME");
  AddParsed(app, "--max-connection-age", flags.max_connection_age, ParsePositiveDuration,
            "How often clients must reconnect, and so find new replicas [never]")
      ->type_name("TIME");
  app.add_option("--tls-cert", flags.tls_cert, "Serves TLS with this PEM certificate chain")
      ->type_name("FILE");
  app.add_option("--tls-key", flags.tls_key, "The certificate's PEM key")->type_name("FILE");
  app.add_option("--tls-ca", flags.tls_ca,
                 "Requires client certificates signed by this certificate authority (mutual TLS)")
      ->type_name("FILE");
  AddParsed(app, "--log-level", flags.log_level,
            OneOf({"debug", "info", "warn", "warning", "error"}),
            "debug (logs every call), info, warning or error [info]")
      ->type_name("LEVEL");
  AddParsed(app, "--slow-call", flags.slow_call, ParseDuration,
            "Logs calls that take at least this long, as well as failed calls [2s]")
      ->type_name("TIME");
  AddParsed(app, "--log-format", flags.log_format, OneOf({"text", "json"}),
            "text or json, on standard error [text]")
      ->type_name("FORMAT");
}

void AddHttpOptions(CLI::App& app, Flags& flags) {
  AddParsed(app, "--http-listen", flags.http_listen, Address::Parse,
            "Where to serve the web page and the HTTP API")
      ->type_name("HOST:PORT");
  app.add_flag(
      "--page", flags.page,
      "Without --http-listen, serves HTTP on 127.0.0.1:8080 or, if that is busy, a free port");
  app.add_option("--cors-origin", flags.cors_origins,
                 "Allows browser calls from this origin (CORS), such as https://example.com")
      ->type_name("ORIGIN")
      ->delimiter(',')
      ->take_all();
  app.add_option(
         "--http-host", flags.http_hosts,
         "Accepts this name in the HTTP Host header, besides localhost and loopback addresses")
      ->type_name("NAME")
      ->delimiter(',')
      ->take_all();
}

void ParseEach(std::string_view flag, std::vector<std::string>& values,
               std::string (*parse)(std::string_view)) {
  std::erase(values, "");
  try {
    for (std::string& value : values) value = parse(value);
  } catch (const Error& error) {
    throw error.At(flag);
  }
}

// "PEGBOX_TLS_CA" for "tls-ca".
std::string VariableOf(std::string name) {
  for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return "PEGBOX_" + name;
}

// Sets the options that neither a flag nor a variable has set.
void ApplyConfig(CLI::App& app, const std::string& bytes) {
  const auto kind_of = [&](const std::string& name) {
    const CLI::Option* option = app.get_option_no_throw("--" + name);
    if (option == nullptr || !option->get_configurable()) return KeyKind::kUnknown;
    if (option->get_expected_min() == 0) return KeyKind::kSwitch;
    return option->get_delimiter() == ',' ? KeyKind::kList : KeyKind::kSingle;
  };
  std::vector<CLI::Option*> from_file;
  for (const auto& [flag, values] : ParseConfig(bytes, kind_of)) {
    CLI::Option* const option = app.get_option("--" + flag);
    if (option->empty() && !values.empty()) from_file.push_back(option->add_result(values));
  }
  try {
    for (CLI::Option* option : from_file) option->run_callback();
  } catch (const CLI::Error& error) {
    throw InvalidArgument("{}", Quote(error.what()));
  }
}

}  // namespace

std::optional<Flags> ParseFlags(int argc, const char* const* argv) {
  Flags flags;
  const engine::ContainerLimits limits = engine::ReadContainerLimits();
  flags.engine.threads = engine::DefaultThreads(limits);
  flags.engine.memory_bytes = engine::DefaultMemory(limits);

  CLI::App app("Serves exact answers for peg solitaire and Dots and Boxes over gRPC and HTTP.",
               "pegbox-server");
  app.footer(kFooter);
  app.option_defaults()->take_last();
  AddServingOptions(app, flags);
  AddHttpOptions(app, flags);
  AddEngineOptions(app, flags);
  std::string config;
  app.add_option("--config", config, "Reads flags from TOML, such as: memory = \"2GiB\"")
      ->type_name("FILE")
      ->configurable(false);
  for (CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr()) option->envname(VariableOf(option->get_lnames().front()));
  }
  app.add_flag("--check", flags.check,
               "Checks the flags and their files, and exits without serving")
      ->configurable(false);
  app.set_version_flag("--version", "pegbox-server " PEGBOX_VERSION);

  try {
    ParseArguments(app, argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    if (!std::cout.flush()) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return std::nullopt;
  } catch (const CLI::Error& error) {
    throw InvalidArgument("{} (see --help)", error.what());
  }
  if (!config.empty()) {
    ReadFlagFile("--config", config, [&](const std::string& bytes) { ApplyConfig(app, bytes); });
  }
  ParseEach("--cors-origin", flags.cors_origins, http::ParseOrigin);
  ParseEach("--http-host", flags.http_hosts, http::ParseHostName);
  return flags;
}

}  // namespace pegbox::app
