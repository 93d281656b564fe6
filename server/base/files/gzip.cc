#include "server/base/files/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>
#include <utility>

#include "server/base/error.h"

namespace pegbox {
namespace {

// This many window bits ask zlib for gzip's header.
constexpr int kGzipWindowBits = MAX_WBITS + 16;
// And this many let it read either header.
constexpr int kEitherWindowBits = MAX_WBITS + 32;

}  // namespace

std::string GzipMember(std::string_view text) {
  // Higher levels would take longer than the solving.
  constexpr int kLevel = 3;
  constexpr int kDefaultMemoryLevel = 8;
  z_stream zlib{};
  if (deflateInit2(&zlib, kLevel, Z_DEFLATED, kGzipWindowBits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&zlib, deflateEnd);
  std::string member(deflateBound(&zlib, text.size()), '\0');
  zlib.next_in = reinterpret_cast<const Bytef*>(text.data());
  zlib.avail_in = static_cast<uInt>(text.size());
  zlib.next_out = reinterpret_cast<Bytef*>(member.data());
  zlib.avail_out = static_cast<uInt>(member.size());
  deflate(&zlib, Z_FINISH);
  member.resize(zlib.total_out);
  return member;
}

GzipReader::GzipReader(std::function<std::string_view()> next_bytes)
    : next_bytes_(std::move(next_bytes)), zlib_(std::make_unique<z_stream>()) {
  if (inflateInit2(zlib_.get(), kEitherWindowBits) != Z_OK) throw std::bad_alloc();
}

GzipReader::~GzipReader() { inflateEnd(zlib_.get()); }

bool GzipReader::Read(std::string& text) {
  if (zlib_->avail_in == 0) {
    const std::string_view bytes = next_bytes_();
    if (bytes.empty()) return false;
    zlib_->next_in = reinterpret_cast<const Bytef*>(bytes.data());
    zlib_->avail_in = static_cast<uInt>(bytes.size());
  }
  std::array<char, 16 << 10> piece;
  zlib_->next_out = reinterpret_cast<Bytef*>(piece.data());
  zlib_->avail_out = piece.size();
  const uInt available = zlib_->avail_in;
  const int result = inflate(zlib_.get(), Z_NO_FLUSH);
  bytes_read_ += available - zlib_->avail_in;
  is_between_members_ = result == Z_STREAM_END;
  if (is_between_members_) inflateReset(zlib_.get());
  if (result != Z_OK && !is_between_members_) return false;
  text.append(piece.data(), piece.size() - zlib_->avail_out);
  return true;
}

std::optional<std::string> Inflate(std::string_view compressed, size_t max_bytes) {
  GzipReader reader([&] { return std::exchange(compressed, {}); });
  std::string text;
  while (reader.Read(text)) {
    if (text.size() > max_bytes) return std::nullopt;
  }
  if (!reader.is_between_members())
    throw InvalidArgument("its compressed data is damaged or cut short");
  return text;
}

}  // namespace pegbox
