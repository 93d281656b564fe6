// Inflates a compressed request, under a cap. gRPC would inflate all of it before checking its
// size.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace pegbox::api {

// Takes gzip's format or zlib's, which gRPC calls "deflate". Gives nothing if the result would be
// over `max_bytes`, and throws an Error of kInvalidArgument if the bytes are damaged.
std::optional<std::string> Inflate(std::string_view compressed, size_t max_bytes);

}  // namespace pegbox::api
