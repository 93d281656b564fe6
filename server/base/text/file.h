// Reads a user's file.
#pragma once

#include <cstddef>
#include <string>

#include "server/base/error.h"

namespace pegbox::text {

inline constexpr size_t kMaxFileBytes = size_t{256} << 20;

inline Error FileTooLarge() {
  return InvalidArgument("it is over the limit of {} MiB; split it", kMaxFileBytes >> 20);
}

// The bytes of a file, or of standard input for "-". Throws an Error of kInvalidArgument, which
// leaves it to the caller to name the file, when it cannot be read or is over kMaxFileBytes.
std::string ReadFile(const std::string& path);

}  // namespace pegbox::text
