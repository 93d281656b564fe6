pegbox_library(pegbox_plain_boxes SOURCES plain_boxes.cc)
target_include_directories(pegbox_plain_boxes PUBLIC ${PROJECT_SOURCE_DIR})
