#include "client/cli/export/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

namespace pegbox::client {
namespace {

// This many window bits ask zlib for gzip's header.
constexpr int kGzipWindowBits = MAX_WBITS + 16;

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

std::optional<std::string> ReadGzipMember(std::istream& stream) {
  z_stream zlib{};
  if (inflateInit2(&zlib, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&zlib, inflateEnd);
  const std::streampos start = stream.tellg();
  std::array<char, 16 << 10> in;
  std::array<char, 64 << 10> out;
  std::string text;
  for (int result = Z_OK; result != Z_STREAM_END;) {
    if (zlib.avail_in == 0) {
      zlib.avail_in = static_cast<uInt>(stream.read(in.data(), in.size()).gcount());
      zlib.next_in = reinterpret_cast<const Bytef*>(in.data());
    }
    zlib.next_out = reinterpret_cast<Bytef*>(out.data());
    zlib.avail_out = out.size();
    result = inflate(&zlib, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) return std::nullopt;
    text.append(out.data(), out.size() - zlib.avail_out);
  }
  stream.clear();
  stream.seekg(start + static_cast<std::streamoff>(zlib.total_in));
  return text;
}

}  // namespace pegbox::client
