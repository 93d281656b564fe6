// Compiled once for each of the client's readers, which PEGBOX_READER names.
#include <cstddef>
#include <cstdint>

namespace pegbox::fuzz {
void Read(const char* reader, const uint8_t* data, size_t size);  // In readers.cc.
}  // namespace pegbox::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  pegbox::fuzz::Read(PEGBOX_READER, data, size);
  return 0;
}
