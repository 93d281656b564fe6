// What the commands of pegbox-table do.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/games/boxes/table/file/builder.h"

namespace pegbox::app {

struct BuildCommand {
  // Such as "4x4-classic".
  std::string table;
  std::string output;
  // Keeps only the positions with at most this many edges drawn. If unset, keeps every position.
  std::optional<int> drawn;
  // Further positions to keep, each written INNER+BORDER: see boxes::Extent::Add().
  std::vector<std::string> also;
  // The memory limit for the build. If unset, the limit is what the machine has available.
  std::optional<size_t> memory_bytes;
  Duration save_every = boxes::BuildOptions().save_every;
};

// Each returns a one-line description of the file, or throws an Error whose message suits the user.
std::string BuildTable(const BuildCommand& command, int threads);
std::string VerifyTable(const std::string& path, int threads);

}  // namespace pegbox::app
