#include "server/games/boxes/table/file/reader.h"

#include <algorithm>
#include <array>

#include "server/games/boxes/table/file/table_file.h"

namespace pegbox::boxes {
namespace {

constexpr size_t kBlocksKept = 4;

}  // namespace

struct TableFileReader::Block {
  const TableFile* file = nullptr;
  uint64_t number = 0;
  std::array<int8_t, kValuesPerBlock> values;
};

const size_t TableFileReader::kMaxBytes = kBlocksKept * sizeof(Block);

TableFileReader::TableFileReader(std::span<const TableFile* const> files) : files_(files) {}

TableFileReader::~TableFileReader() = default;

const TableFile* TableFileReader::FileHolding(const Position& position) const {
  for (const TableFile* file : files_) {
    if (file->Serves(position.grid, position.rules) && file->Holds(position)) return file;
  }
  return nullptr;
}

const TableFileReader::Block& TableFileReader::Fetch(const TableFile& file, uint64_t number) {
  auto found = std::ranges::find_if(
      blocks_, [&](const auto& block) { return block->file == &file && block->number == number; });
  if (found == blocks_.end()) {
    if (blocks_.size() < kBlocksKept) blocks_.push_back(std::make_unique<Block>());
    found = blocks_.end() - 1;
    Block& block = **found;
    block.file = nullptr;  // A read that fails leaves the values of no block.
    file.ReadBlock(number, block.values);
    block.file = &file;
    block.number = number;
  }
  std::rotate(blocks_.begin(), found, found + 1);
  return *blocks_.front();
}

std::optional<int> TableFileReader::Margin(const Position& position) {
  const TableFile* const file = FileHolding(position);
  if (file == nullptr) return std::nullopt;
  const auto [block, offset] = file->PlaceOf(position);
  return MarginOfValue(Fetch(*file, block).values[offset], position.OpenBoxes());
}

}  // namespace pegbox::boxes
