// Reads the files that the user names, and names them in errors.
#pragma once

#include <string>
#include <string_view>

#include "server/base/error.h"

namespace pegbox::client {

// The path, or "standard input" for "-".
std::string FileName(const std::string& path);

template <typename Work>
auto NamingTheFile(const std::string& path, Work work) {
  return Naming(FileName(path), work);
}

// The bytes of a file, inflated if it is gzipped, as an export may be.
std::string ReadInflated(const std::string& path);
// A file's text after text::Decode(), as the parsers expect it. Errors do not name the file.
std::string ReadText(const std::string& path);
// The same with look-alikes folded, for a file that holds only cells, numbers or ASCII words.
std::string ReadFoldedText(const std::string& path);

}  // namespace pegbox::client
