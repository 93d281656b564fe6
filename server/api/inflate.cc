#include "server/api/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

#include "server/base/error.h"

namespace pegbox::api {

std::optional<std::string> Inflate(std::string_view compressed, size_t max_bytes) {
  constexpr int kEitherHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
  stream.avail_in = static_cast<uInt>(compressed.size());

  std::string bytes;
  std::array<Bytef, 16 << 10> chunk;
  for (int result = Z_OK; result != Z_STREAM_END;) {
    stream.next_out = chunk.data();
    stream.avail_out = chunk.size();
    result = inflate(&stream, Z_NO_FLUSH);
    // A gzip file may have several members.
    if (result == Z_STREAM_END && stream.avail_in != 0) result = inflateReset(&stream);
    if (result != Z_OK && result != Z_STREAM_END) {
      throw InvalidArgument("the compressed request is damaged or cut short");
    }
    const size_t size = chunk.size() - stream.avail_out;
    if (bytes.size() + size > max_bytes) return std::nullopt;
    bytes.append(reinterpret_cast<const char*>(chunk.data()), size);
  }
  return bytes;
}

}  // namespace pegbox::api
