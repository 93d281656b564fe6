// The checksum that identifies an export's input in its job line (see partial_file.h).
#pragma once

#include <cstdint>
#include <string_view>

namespace pegbox::client {

// 64-bit FNV-1a. Unlike std::hash, it is the same with every compiler and on every machine.
class Checksum {
 public:
  void Add(uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) AddByte(static_cast<uint8_t>(number >> shift));
  }

  // The length goes first, so that "ab", "c" differs from "a", "bc".
  void Add(std::string_view text) {
    Add(text.size());
    for (const char c : text) AddByte(c);
  }

  uint64_t value() const { return value_; }

 private:
  void AddByte(uint8_t byte) { value_ = (value_ ^ byte) * 0x100000001b3; }

  uint64_t value_ = 0xcbf29ce484222325;
};

}  // namespace pegbox::client
