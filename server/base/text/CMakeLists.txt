find_package(nlohmann_json CONFIG REQUIRED)
find_path(PEGBOX_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(PEGBOX_CSV_LIBRARY csv REQUIRED)

# Files as people save them, and the tools that every reader takes them apart with.
pegbox_library(pegbox_text
  SOURCES csv_guard.cc csv_reader.cc decimal.cc decode.cc file.cc json.cc look_alikes.cc scanner.cc
  LINKS pegbox_base nlohmann_json::nlohmann_json ${PEGBOX_CSV_LIBRARY})
target_include_directories(pegbox_text SYSTEM PRIVATE ${PEGBOX_CSV_INCLUDE_DIR})
# -O3 vectorises the scans of large files.
pegbox_optimise(-O3 pegbox_text)
