# Loading ICU's shared libraries would slow every start of the command. The few functions in use
# need none of ICU's data, so they are taken from its archive, where that is installed.
find_path(PEGBOX_ICU_INCLUDE_DIR unicode/ustring.h REQUIRED)
find_library(PEGBOX_ICU_LIBRARY NAMES libicuuc.a icuuc NAMES_PER_DIR REQUIRED)
add_library(pegbox_icu INTERFACE)
target_include_directories(pegbox_icu SYSTEM INTERFACE ${PEGBOX_ICU_INCLUDE_DIR})
target_link_libraries(pegbox_icu INTERFACE ${PEGBOX_ICU_LIBRARY})

pegbox_library(pegbox_base
  SOURCES character.cc pages.cc quote.cc units.cc vector_target.cc worker.cc
  LINKS pegbox_icu fmt::fmt hwy::hwy Threads::Threads)
target_include_directories(pegbox_base PUBLIC ${PROJECT_SOURCE_DIR})

# Nothing refers to this file's one function, so it would be dropped from a static library.
add_library(pegbox_highway_start_up OBJECT highway_start_up.cc)
target_link_libraries(pegbox_highway_start_up PRIVATE hwy::hwy)
target_link_libraries(pegbox_base INTERFACE $<TARGET_OBJECTS:pegbox_highway_start_up>)
add_dependencies(pegbox_base pegbox_highway_start_up)

add_subdirectory(text)
