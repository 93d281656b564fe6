// Table files: whatever the bytes, opening and reading one ends in margins or in an Error.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "server/base/error.h"
#include "server/games/boxes/table/file/reader.h"
#include "server/games/boxes/table/file/table_file.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace boxes = pegbox::boxes;
  std::vector<uint8_t> bytes(data, data + size);
  // With its checksum put right, a changed header reaches the code behind it.
  if (size >= boxes::kHeaderBytes) {
    const auto header = std::span(bytes).first(boxes::kHeaderBytes);
    boxes::StoreNumber(boxes::Checksum(header.first(header.size() - 4)), header.last(4));
  }
  static const int descriptor = memfd_create("table", 0);
  if (ftruncate(descriptor, 0) != 0 ||
      pwrite(descriptor, bytes.data(), size, 0) != static_cast<ssize_t>(size)) {
    std::abort();
  }

  try {
    const boxes::TableFile file("/proc/self/fd/" + std::to_string(descriptor));
    const boxes::TableFile* const list = &file;
    boxes::TableFileReader reader({&list, 1});
    boxes::Position position = {file.header().grid, file.header().rules};
    if (!reader.Margin(position)) std::abort();  // Every extent has the empty grid.
    for (const boxes::Edge edge : position.grid.edges()) {
      position.drawn.Add(edge);
      reader.Margin(position);
    }
  } catch (const pegbox::Error&) {
    return 0;
  }
  return 0;
}
