// Compression with gzip, through zlib. A gzip file is a series of independently compressed
// "members", and decompresses to their concatenation.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct z_stream_s;

namespace pegbox {

// Compresses `text` into one member.
std::string GzipMember(std::string_view text);

inline bool IsGzipped(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

// A streaming decompressor. It also accepts the zlib format, which gRPC calls "deflate".
class GzipReader {
 public:
  // `next_bytes` gives the next piece of the input, or an empty one at its end.
  explicit GzipReader(std::function<std::string_view()> next_bytes);
  ~GzipReader();

  // Appends some more of the text. Returns false at the end of the input, or where it is damaged.
  bool Read(std::string& text);

  // Whether the input read so far ends with a complete member, with every checksum correct.
  bool is_between_members() const { return is_between_members_; }
  // How much of the input the text so far came from.
  uint64_t bytes_read() const { return bytes_read_; }

 private:
  std::function<std::string_view()> next_bytes_;
  std::unique_ptr<z_stream_s> zlib_;
  uint64_t bytes_read_ = 0;
  bool is_between_members_ = true;
};

// Decompresses a whole buffer. Returns nothing if the text would be over `max_bytes`, without
// inflating much more than that. Throws an Error of kInvalidArgument if the bytes are damaged.
std::optional<std::string> Inflate(std::string_view compressed, size_t max_bytes);

}  // namespace pegbox
