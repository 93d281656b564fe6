pegbox_library(pegbox_plain_boxes SOURCES plain_boxes.cc)
target_include_directories(pegbox_plain_boxes PUBLIC ${PROJECT_SOURCE_DIR})

pegbox_library(pegbox_plain_pegs SOURCES plain_pegs.cc)
target_include_directories(pegbox_plain_pegs PUBLIC ${PROJECT_SOURCE_DIR})

pegbox_library(pegbox_plain_contests
  SOURCES contest_files.cc LINKS pegbox_plain_boxes pegbox_plain_pegs)
