// The main function of a fuzz target that is built without libFuzzer. It gives the target each file
// that is named on the command line.
#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

#include "server/base/text/file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

int main(int argc, char** argv) {
  for (const char* const path : std::span(argv, argc).subspan(1)) {
    std::printf("%s\n", path);
    const std::string text = pegbox::text::ReadFile(path);
    // A buffer of exactly this size lets AddressSanitizer catch a read past its end.
    const std::vector<uint8_t> bytes(text.begin(), text.end());
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
  return argc > 1 ? 0 : 1;  // A target with no seeds would test nothing.
}
