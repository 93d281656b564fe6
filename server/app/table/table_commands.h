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
  // Without it, every position.
  std::optional<int> drawn;
  // Each is INNER+BORDER: see boxes::Extent::Add().
  std::vector<std::string> also;
  // Without it, what the machine has available.
  std::optional<size_t> memory_bytes;
  Duration save_every = boxes::BuildOptions().save_every;
};

// Each returns the line that describes the file, and throws an Error that is fit to show.
std::string BuildTable(const BuildCommand& command, int threads);
std::string VerifyTable(const std::string& path, int threads);

}  // namespace pegbox::app
