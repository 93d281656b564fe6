// The commands, a file each. They throw on failure, and return the exit status otherwise.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/connection.h"

namespace pegbox::client {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadInput = 2;

// The most masks that the service takes in one call.
inline constexpr size_t kMaxBatch = 100'000;

// Options as the user typed them. A path of "-" is standard input.
using Text = std::optional<std::string>;

struct Context {
  Connection& connection;
  bool json;
};

// How much of an answer to show.
struct Display {
  bool explain = false;
  Text svg;
};

struct PegsInput {
  Text shape;
  Text shape_file;
  Text lattice;
  Text rules;
  Text weights;
  Text weight_set;
};

struct BoxesInput {
  std::vector<std::string> moves;
  Text file;
  Text format;
  std::string format_option = "--format";  // What this command calls it.
  Text size;
  Text rules;
  Text to_move;
  std::optional<int64_t> game;
  std::optional<int64_t> after;
};

struct ScoreOptions {
  PegsInput pegs;
  std::vector<std::string> board;
  Text file;
  std::optional<int64_t> vacant;
  std::optional<int64_t> finish;
  Text goal;
  Display display;
};
int Score(const ScoreOptions& options, const Context& context);

struct PredictOptions {
  BoxesInput boxes;
  Display display;
};
int Predict(const PredictOptions& options, const Context& context);

struct ContestOptions {
  Text problem;
  std::string file = "-";
  bool strict = false;
  std::optional<int64_t> only_case;
  Text check;
  Display display;
};
int Contest(const ContestOptions& options, const Context& context);

struct ReviewOptions {
  BoxesInput boxes;
  Seconds time_limit{5};
};
int Review(const ReviewOptions& options, const Context& context);

struct PlayOptions {
  BoxesInput boxes;
  bool second = false;
  int64_t strength = 5;
  std::optional<int64_t> seed;
  Seconds time_limit{1};
};
int Play(const PlayOptions& options, const Context& context);

struct ExportOptions {
  bool all = false;
  std::optional<int64_t> sample;
  int64_t undrawn = 0;
  int64_t seed = 0;
  BoxesInput boxes;
  PegsInput pegs;  // Its rules are those in `boxes`.
  Text output;
  Text format;
  bool resume = false;
  Seconds time_limit{10};
};
int Export(const ExportOptions& options, const Context& context);

int Info(const Context& context);
int Health(const Context& context);

}  // namespace pegbox::client
