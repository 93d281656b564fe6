#include "client/cli/export/file_name.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

// The endings of what an export never is.
constexpr std::array<std::string_view, 19> kOtherEndings = {
    ".json", ".tsv",  ".parquet", ".arrow",  ".feather", ".npy", ".npz", ".h5",  ".hdf5", ".pkl",
    ".xls",  ".xlsx", ".ods",     ".sqlite", ".zip",     ".zst", ".xz",  ".bz2", ".tar"};

bool NamesJsonLines(std::string_view name) {
  return name.ends_with(".jsonl") || name.ends_with(".ndjson");
}

std::string_view WithoutGz(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with(".gz") ? 3 : 0));
}

}  // namespace

RowFormat FormatImpliedBy(std::string_view name, bool gzip) {
  return NamesJsonLines(gzip ? WithoutGz(name) : name) ? RowFormat::kJsonLines : RowFormat::kCsv;
}

std::optional<std::string> FileNameWarning(std::string_view name, RowFormat format, bool gzip) {
  const std::string lower = text::Lower(name);
  if (lower.ends_with(".gz") != gzip) {
    return gzip ? "it is gzipped, but its name does not end in .gz"
                : "its name ends in .gz, but it is plain text; --gzip compresses it";
  }
  const std::string_view inner = WithoutGz(lower);
  const bool is_csv = format == RowFormat::kCsv;
  const auto ends_in = [&](std::string_view ending) { return inner.ends_with(ending); };
  if (!(is_csv ? NamesJsonLines(inner) : ends_in(".csv")) &&
      std::ranges::none_of(kOtherEndings, ends_in)) {
    return std::nullopt;
  }
  return fmt::format("its name has {}, but it holds {}; --format chooses csv or jsonl",
                     inner.substr(inner.rfind('.')), is_csv ? "CSV" : "JSON Lines");
}

}  // namespace pegbox::client
