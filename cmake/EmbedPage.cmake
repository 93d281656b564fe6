# A script that writes OUTPUT, a C++ source in which PageFiles() gives the bytes of FILES.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"server/app/page.h\"

#include <vector>

std::span<const pegbox::http::StaticFile> pegbox::app::PageFiles() {
  static const std::vector<http::StaticFile> files = {
${entries}  };
  return files;
}
")
