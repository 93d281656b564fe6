#include "server/engine/table_files.h"

#include <algorithm>
#include <filesystem>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/games/boxes/table/file/partial_file.h"
#include "server/games/boxes/table/file/table_file.h"

namespace pegbox::engine {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> FilesIn(const std::string& folder) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code broken_link;  // Opening the file will report it.
    if (name.starts_with('.') || name.ends_with(kPartialSuffix)) continue;
    if (!entry->is_directory(broken_link)) paths.push_back(entry->path());
  }
  if (error) throw InvalidArgument("{}: {}", QuotePath(folder), error.message());
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

TableFiles::TableFiles(const Options& options) {
  try {
    if (options.tables_folder) OpenFolder(*options.tables_folder);
  } catch (const Error& error) {
    throw InvalidArgument("--tables {}", error.what());
  }
  try {
    if (options.books_folder) OpenFolder(*options.books_folder);
  } catch (const Error& error) {
    throw InvalidArgument("the book {}; install pegbox again, or give --no-books", error.what());
  }
}

TableFiles::~TableFiles() = default;

void TableFiles::OpenFolder(const std::string& folder) {
  for (const fs::path& path : FilesIn(folder)) {
    try {
      list_.push_back(files_.emplace_back(std::make_unique<boxes::TableFile>(path)).get());
    } catch (const Error& error) {
      throw error.At(QuotePath(path.string()));
    }
  }
}

std::optional<int> TableFiles::MaxDrawnEdges(const boxes::Grid& grid, boxes::Rules rules) const {
  std::optional<int> most;
  for (const boxes::TableFile* file : list_) {
    if (!file->Serves(grid, rules)) continue;
    most = std::max(most.value_or(0), file->header().extent.MaxDrawnEdges());
  }
  return most;
}

}  // namespace pegbox::engine
