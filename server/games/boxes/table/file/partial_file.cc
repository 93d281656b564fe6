#include "server/games/boxes/table/file/partial_file.h"
#include "server/base/files/mapped_file.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>
#include <utility>

namespace pegbox::boxes {
namespace {

std::string BlocksPath(const std::string& path) { return path + kPartialSuffix; }
std::string LevelPath(const std::string& path) { return BlocksPath(path + ".level"); }
std::string SavingPath(const std::string& path) { return BlocksPath(path + ".saving"); }

// A saved level starts with its number, and a checksum of the header, the number and the margins.
using LevelPrefix = std::array<uint8_t, 5>;

LevelPrefix PrefixOf(const FileHeader& header, int level, std::span<const uint8_t> margins) {
  LevelPrefix prefix = {static_cast<uint8_t>(level)};
  FileHeader::Bytes identity = header.Encode();
  // The level takes the place of the header's own checksum, which would cancel the rest.
  StoreNumber(level, std::span(identity).last(4));
  StoreNumber(Checksum(margins, Checksum(identity)), std::span(prefix).subspan(1));
  return prefix;
}

}  // namespace

uint64_t PartialTableFile::BytesOnDisk(const std::string& path) {
  uint64_t bytes = 0;
  for (const std::string& part : {BlocksPath(path), LevelPath(path), SavingPath(path)}) {
    std::error_code missing;
    const uint64_t size = std::filesystem::file_size(part, missing);
    if (!missing) bytes += size;
  }
  return bytes;
}

PartialTableFile::PartialTableFile(std::string path, const FileHeader& header,
                                   const FileLayout& layout)
    : path_(std::move(path)), header_(header), layout_(layout), file_(path_, BlocksPath(path_)) {}

std::optional<int> PartialTableFile::Resume(
    const std::function<std::span<int8_t>(int level)>& room_for) {
  std::filesystem::remove(SavingPath(path_));
  std::optional<int> level = LoadSavedLevel(room_for);
  if (!level || !KeepBlocks(layout_.EndBlock(*level))) {
    level.reset();
    std::filesystem::remove(LevelPath(path_));
    file_.Resize(0);
    end_ = IndexOffsetOf(layout_.block_count() + 1);
  }
  file_.Resize(end_);
  file_.Write(0, header_.Encode());
  Append({});  // Puts the start of the next block in the index.
  return level;
}

std::optional<int> PartialTableFile::LoadSavedLevel(
    const std::function<std::span<int8_t>(int)>& room_for) const {
  if (!std::filesystem::exists(LevelPath(path_))) return std::nullopt;
  const MappedFile saved(LevelPath(path_));
  LevelPrefix prefix{};
  const int level = saved.Read(0, prefix) ? prefix[0] : 0;
  if (level == 0 || level >= layout_.level_count()) return std::nullopt;
  const std::span<int8_t> room = room_for(level);
  const std::span margins(reinterpret_cast<uint8_t*>(room.data()), room.size());
  const bool is_sound =
      saved.Read(prefix.size(), margins) && prefix == PrefixOf(header_, level, margins);
  return is_sound ? std::optional(level) : std::nullopt;
}

bool PartialTableFile::KeepBlocks(uint64_t count) {
  std::vector<uint8_t> index((count + 1) * kOffsetBytes);
  if (!file_.Read(IndexOffsetOf(0), index)) return false;
  const auto start_of = [&](uint64_t block) {
    return LoadNumber(std::span(index).subspan(block * kOffsetBytes, kOffsetBytes));
  };
  if (start_of(0) != IndexOffsetOf(layout_.block_count() + 1)) return false;
  const BlockCodec codec(header_);
  std::vector<uint8_t> bytes;
  for (uint64_t block = 0; block < count; ++block) {
    const uint64_t size = start_of(block + 1) - start_of(block);
    if (size > kMaxBlockBytes) return false;
    bytes.resize(size);
    if (!file_.Read(start_of(block), bytes) || !codec.IsSound(block, bytes)) return false;
  }
  block_count_ = count;
  end_ = start_of(count);
  return true;
}

void PartialTableFile::Append(std::span<const std::vector<uint8_t>> blocks) {
  std::vector<uint8_t> bytes;
  std::vector<uint8_t> index((blocks.size() + 1) * kOffsetBytes);
  for (size_t i = 0; i <= blocks.size(); ++i) {
    StoreNumber(end_ + bytes.size(), std::span(index).subspan(i * kOffsetBytes, kOffsetBytes));
    if (i < blocks.size()) bytes.insert(bytes.end(), blocks[i].begin(), blocks[i].end());
  }
  file_.Write(end_, bytes);
  file_.Write(IndexOffsetOf(block_count_), index);
  end_ += bytes.size();
  block_count_ += blocks.size();
}

void PartialTableFile::Save(int level, std::span<const int8_t> margins) {
  assert(block_count_ == layout_.EndBlock(level));
  file_.Sync();
  const std::span bytes(reinterpret_cast<const uint8_t*>(margins.data()), margins.size());
  StagedFile saving(LevelPath(path_), SavingPath(path_));
  saving.Write(0, PrefixOf(header_, level, bytes));
  saving.Write(sizeof(LevelPrefix), bytes);
  saving.Commit();
}

void PartialTableFile::Finish() {
  assert(block_count_ == layout_.block_count());
  file_.Commit();
  std::filesystem::remove(LevelPath(path_));
}

}  // namespace pegbox::boxes
