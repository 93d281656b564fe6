// The bytes of a table file, which docs/formats.md describes:
//
//   | header | index: where each block starts, and where the last ends | block | block | ...
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "server/games/boxes/rules/position.h"
#include "server/games/boxes/table/file/extent.h"

namespace pegbox::boxes {

inline constexpr uint32_t kFileVersion = 1;
inline constexpr size_t kHeaderBytes = 52;
inline constexpr size_t kOffsetBytes = 8;
inline constexpr size_t kValuesPerBlock = 16384;
// More than any block takes, even one that does not compress.
inline constexpr size_t kMaxBlockBytes = kValuesPerBlock + 1024;

// Where the index says that a block starts.
constexpr uint64_t IndexOffsetOf(uint64_t block) { return kHeaderBytes + block * kOffsetBytes; }

// Numbers are little-endian, and as wide as the span.
void StoreNumber(uint64_t number, std::span<uint8_t> bytes);
uint64_t LoadNumber(std::span<const uint8_t> bytes);

// The CRC-32 of `bytes`, following those whose CRC-32 is `so_far`.
uint32_t Checksum(std::span<const uint8_t> bytes, uint32_t so_far = 0);

// A margin has the parity of the open boxes, so a value leaves out its lowest bit.
constexpr int8_t ValueOfMargin(int margin) { return static_cast<int8_t>(margin >> 1); }
constexpr int MarginOfValue(int8_t value, int open_boxes) { return 2 * value + open_boxes % 2; }

struct FileHeader {
  using Bytes = std::array<uint8_t, kHeaderBytes>;

  Grid grid;
  Rules rules;
  Extent extent;

  // Reads the start of a file, which may be shorter than a header. Throws an Error of
  // kInvalidArgument that says what is wrong with it.
  static FileHeader Decode(std::span<const uint8_t> bytes);
  Bytes Encode() const;

  // Such as "4x4-classic".
  std::string Name() const;
};

// Turns the values of one file's blocks into bytes and back. A block's checksum also covers the
// file's header and the block's number, so a sound block fails in any other place. Thread-safe.
class BlockCodec {
 public:
  explicit BlockCodec(const FileHeader& header);

  // `zstd_level` is Zstandard's compression level.
  std::vector<uint8_t> Encode(uint64_t block, std::span<const int8_t> values, int zstd_level) const;
  // Whether the block's checksum is right.
  bool IsSound(uint64_t block, std::span<const uint8_t> bytes) const;
  // Returns false unless the bytes are sound, and hold exactly `values.size()` values.
  [[nodiscard]] bool Decode(uint64_t block, std::span<const uint8_t> bytes,
                            std::span<int8_t> values) const;

 private:
  uint32_t ChecksumOf(uint64_t block, std::span<const uint8_t> frame) const;

  uint32_t header_checksum_;
};

}  // namespace pegbox::boxes
