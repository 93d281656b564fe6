pegbox_library(pegbox_base
  SOURCES pages.cc quote.cc units.cc vector_target.cc worker.cc
  LINKS fmt::fmt hwy::hwy Threads::Threads)
target_include_directories(pegbox_base PUBLIC ${PROJECT_SOURCE_DIR})

# Nothing refers to this file's one function, so it would be dropped from a static library.
add_library(pegbox_highway_start_up OBJECT highway_start_up.cc)
target_link_libraries(pegbox_highway_start_up PRIVATE hwy::hwy)
target_link_libraries(pegbox_base INTERFACE $<TARGET_OBJECTS:pegbox_highway_start_up>)
add_dependencies(pegbox_base pegbox_highway_start_up)

add_subdirectory(text)
