#include "server/games/boxes/table/file/format.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <string_view>

#include "server/base/error.h"
#include "server/games/boxes/table/folding.h"

namespace pegbox::boxes {
namespace {

constexpr std::string_view kMagic = "PEGBOXTB";
constexpr uint8_t kDotsAndBoxes = 1;
constexpr size_t kChecksumBytes = 4;

// Where each field of the header starts.
constexpr size_t kVersionAt = 8;
constexpr size_t kGameAt = 12;
constexpr size_t kRulesAt = 13;
constexpr size_t kRowsAt = 14;
constexpr size_t kColumnsAt = 15;
constexpr size_t kExtentAt = 16;
constexpr size_t kChecksumAt = 48;
static_assert(kExtentAt + sizeof(Extent::BorderLimits) == kChecksumAt);
static_assert(kChecksumAt + kChecksumBytes == kHeaderBytes);
static_assert(kChecksumBytes + ZSTD_COMPRESSBOUND(kValuesPerBlock) <= kMaxBlockBytes);

}  // namespace

void StoreNumber(uint64_t number, std::span<uint8_t> bytes) {
  for (uint8_t& byte : bytes) {
    byte = static_cast<uint8_t>(number);
    number >>= 8;
  }
}

uint64_t LoadNumber(std::span<const uint8_t> bytes) {
  uint64_t number = 0;
  for (size_t i = bytes.size(); i-- > 0;) number = number << 8 | bytes[i];
  return number;
}

uint32_t Checksum(std::span<const uint8_t> bytes, uint32_t so_far) {
  return static_cast<uint32_t>(crc32_z(so_far, bytes.data(), bytes.size()));
}

FileHeader FileHeader::Decode(std::span<const uint8_t> bytes) {
  if (!std::ranges::equal(bytes.first(std::min(bytes.size(), kMagic.size())),
                          kMagic.substr(0, bytes.size()))) {
    throw InvalidArgument("it is not a table file, or its start is damaged");
  }
  if (bytes.size() < kHeaderBytes) throw InvalidArgument("it is cut short, within its header");
  // A later version may lay out the rest in another way, the checksum included.
  if (const uint64_t version = LoadNumber(bytes.subspan(kVersionAt, 4)); version > kFileVersion) {
    throw InvalidArgument(
        "it has format version {}, and this pegbox reads version {}; upgrade pegbox, or build the "
        "file again",
        version, kFileVersion);
  }
  if (LoadNumber(bytes.subspan(kChecksumAt, kChecksumBytes)) !=
      Checksum(bytes.first(kChecksumAt))) {
    throw InvalidArgument("its header is damaged");
  }

  const Grid grid(bytes[kRowsAt], bytes[kColumnsAt]);
  Extent::BorderLimits limits;
  std::ranges::copy(bytes.subspan(kExtentAt, limits.size()), limits.begin());
  if (grid.edge_count() <= Folding::kMaxGridEdges) {
    if (const std::optional<Extent> extent = Extent::FromBorderLimits(grid, limits)) {
      const FileHeader header = {grid, bytes[kRulesAt] == 2 ? Rules::kClassic : Rules::kAlternating,
                                 *extent};
      if (std::ranges::equal(header.Encode(), bytes.first(kHeaderBytes))) return header;
    }
  }
  throw InvalidArgument("its header names a game, a rule or an extent that this pegbox lacks");
}

FileHeader::Bytes FileHeader::Encode() const {
  Bytes bytes{};
  const std::span fields(bytes);
  std::ranges::copy(kMagic, bytes.begin());
  StoreNumber(kFileVersion, fields.subspan(kVersionAt, 4));
  bytes[kGameAt] = kDotsAndBoxes;
  bytes[kRulesAt] = rules == Rules::kClassic ? 2 : 1;
  bytes[kRowsAt] = static_cast<uint8_t>(grid.rows());
  bytes[kColumnsAt] = static_cast<uint8_t>(grid.columns());
  std::ranges::copy(extent.limits(), bytes.begin() + kExtentAt);
  StoreNumber(Checksum(fields.first(kChecksumAt)), fields.subspan(kChecksumAt));
  return bytes;
}

std::string FileHeader::Name() const {
  return fmt::format("{}-{}", grid.Name(), boxes::Name(rules));
}

// The header's own checksum is left out: with it, the CRC-32 of every header is the same.
BlockCodec::BlockCodec(const FileHeader& header) {
  const FileHeader::Bytes bytes = header.Encode();
  header_checksum_ = Checksum(std::span(bytes).first(kChecksumAt));
}

uint32_t BlockCodec::ChecksumOf(uint64_t block, std::span<const uint8_t> frame) const {
  std::array<uint8_t, 8> number{};
  StoreNumber(block, number);
  return Checksum(frame, Checksum(number, header_checksum_));
}

std::vector<uint8_t> BlockCodec::Encode(uint64_t block, std::span<const int8_t> values,
                                        int zstd_level) const {
  std::vector<uint8_t> bytes(kMaxBlockBytes);
  const std::span room = std::span(bytes).subspan(kChecksumBytes);
  const size_t size =
      ZSTD_compress(room.data(), room.size(), values.data(), values.size(), zstd_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With enough room, nothing else fails.
  StoreNumber(ChecksumOf(block, room.first(size)), std::span(bytes).first(kChecksumBytes));
  bytes.resize(kChecksumBytes + size);
  return bytes;
}

bool BlockCodec::IsSound(uint64_t block, std::span<const uint8_t> bytes) const {
  return bytes.size() > kChecksumBytes && LoadNumber(bytes.first(kChecksumBytes)) ==
                                              ChecksumOf(block, bytes.subspan(kChecksumBytes));
}

bool BlockCodec::Decode(uint64_t block, std::span<const uint8_t> bytes,
                        std::span<int8_t> values) const {
  if (!IsSound(block, bytes)) return false;
  const std::span frame = bytes.subspan(kChecksumBytes);
  // Zstandard's error codes are above every size.
  return ZSTD_decompress(values.data(), values.size(), frame.data(), frame.size()) == values.size();
}

}  // namespace pegbox::boxes
