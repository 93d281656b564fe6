#include "server/games/boxes/table/file/table_file.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>
#include <vector>

#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::boxes {
namespace {

FileHeader ReadHeader(const MappedFile& file) {
  std::vector<uint8_t> bytes(std::min(file.size(), kHeaderBytes));
  if (!file.Read(0, bytes)) throw InvalidArgument("its header cannot be read");
  return FileHeader::Decode(bytes);
}

// Maps a mask of the transposed grid to the mask of `grid` that is its mirror image.
BitSums<uint64_t> Transposition(const Grid& grid) {
  const Grid transposed(grid.columns(), grid.rows());
  std::vector<uint64_t> images(grid.edge_count());
  for (int row = 0; row <= grid.rows(); ++row) {
    for (int column = 0; column <= grid.columns(); ++column) {
      // NOLINTBEGIN(readability-suspicious-call-argument): rows become columns.
      if (column < grid.columns()) {
        images[Index(transposed.Vertical(column, row))] = uint64_t{1}
                                                          << Index(grid.Horizontal(row, column));
      }
      if (row < grid.rows()) {
        images[Index(transposed.Horizontal(column, row))] = uint64_t{1}
                                                            << Index(grid.Vertical(row, column));
      }
      // NOLINTEND(readability-suspicious-call-argument)
    }
  }
  return BitSums(images);
}

}  // namespace

TableFile::TableFile(const std::string& path)
    : file_name_(std::filesystem::path(path).filename()),
      file_(path),
      header_(ReadHeader(file_)),
      layout_(header_.grid, header_.extent),
      codec_(header_),
      transpose_(Transposition(header_.grid)) {
  std::array<uint8_t, kOffsetBytes> end{};
  if (!file_.Read(IndexOffsetOf(layout_.block_count()), end)) {
    throw InvalidArgument("it is cut short, within its index");
  }
  if (LoadNumber(end) != bytes()) {
    throw InvalidArgument("it is {} or damaged: it has {} bytes, and its index says {}",
                          LoadNumber(end) > bytes() ? "cut short" : "unfinished", bytes(),
                          LoadNumber(end));
  }
}

bool TableFile::Serves(const Grid& grid, Rules rules) const {
  const Grid& own = header_.grid;
  return rules == header_.rules &&
         (grid == own || (grid.rows() == own.columns() && grid.columns() == own.rows()));
}

uint64_t TableFile::MaskOf(const Position& position) const {
  assert(Serves(position.grid, position.rules));
  const uint64_t mask = position.drawn.mask();
  return position.grid == header_.grid ? mask : transpose_(mask);
}

// The index needs no checksum of its own: a wrong offset leads to bytes that fail the block's.
bool TableFile::TryReadBlock(uint64_t block, std::span<int8_t, kValuesPerBlock> values) const {
  std::array<uint8_t, 2 * kOffsetBytes> offsets{};
  if (!file_.Read(IndexOffsetOf(block), offsets)) return false;
  const uint64_t start = LoadNumber(std::span(offsets).first(kOffsetBytes));
  const uint64_t size = LoadNumber(std::span(offsets).last(kOffsetBytes)) - start;
  if (size > kMaxBlockBytes) return false;
  std::array<uint8_t, kMaxBlockBytes> buffer;
  const std::span bytes = std::span(buffer).first(size);
  return file_.Read(start, bytes) &&
         codec_.Decode(block, bytes, values.first(layout_.ValuesIn(block)));
}

void TableFile::ReadBlock(uint64_t block, std::span<int8_t, kValuesPerBlock> values) const {
  if (TryReadBlock(block, values)) return;
  throw Error(ErrorCode::kUnavailable,
              fmt::format("the table file {} is damaged in block {}, or has changed since it was "
                          "opened; replace it and start again",
                          QuotePath(file_name_), block));
}

void TableFile::Verify(Worker& worker) const {
  std::vector<uint8_t> is_sound(layout_.block_count());
  ShareSteps(worker, is_sound.size(), [&](size_t block) {
    std::array<int8_t, kValuesPerBlock> values;
    is_sound[block] = TryReadBlock(block, values) ? 1 : 0;
  });
  if (const auto first = std::ranges::find(is_sound, 0); first != is_sound.end()) {
    throw InvalidArgument("it is damaged in {} of its {} blocks, first in block {}",
                          std::ranges::count(is_sound, 0), is_sound.size(),
                          first - is_sound.begin());
  }
}

}  // namespace pegbox::boxes
