// Reads and writes the files that the user names.
#pragma once

#include <string>
#include <string_view>

#include "server/base/error.h"

namespace pegbox::client {

// The path, or "standard input" for "-".
std::string FileName(const std::string& path);

// Returns work(), and places any Error that it throws at `place`, such as an option.
template <typename Work>
auto Naming(std::string_view place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.At(place);
  }
}

template <typename Work>
auto NamingTheFile(const std::string& path, Work work) {
  return Naming(FileName(path), work);
}

// As text::Clean() gives it. Errors do not name the file.
std::string ReadText(const std::string& path);

// Throws std::system_error.
void WriteFile(const std::string& path, std::string_view contents);

}  // namespace pegbox::client
