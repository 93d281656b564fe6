# Loading ICU's shared libraries would slow every start of the command. The few functions in use
# need none of ICU's data, so they are taken from its archive, where that is installed.
find_path(PEGBOX_ICU_INCLUDE_DIR unicode/ustring.h REQUIRED)
find_library(PEGBOX_ICU_LIBRARY NAMES libicuuc.a icuuc NAMES_PER_DIR REQUIRED)
add_library(pegbox_icu INTERFACE)
target_include_directories(pegbox_icu SYSTEM INTERFACE ${PEGBOX_ICU_INCLUDE_DIR})
target_link_libraries(pegbox_icu INTERFACE ${PEGBOX_ICU_LIBRARY})

find_package(ZLIB REQUIRED)

pegbox_library(pegbox_base
  SOURCES character.cc progress_display.cc quote.cc units.cc vector_target.cc worker.cc
          files/gzip.cc files/mapped_file.cc files/output_file.cc memory/pages.cc
  LINKS pegbox_icu fmt::fmt hwy::hwy Threads::Threads ZLIB::ZLIB)
target_include_directories(pegbox_base PUBLIC ${PROJECT_SOURCE_DIR})
# Only Highway's assertions call libhwy, so an optimised program does not load it.
target_link_options(pegbox_base INTERFACE LINKER:--as-needed)

if(PEGBOX_GRPC)
  find_package(Boost 1.74 CONFIG REQUIRED GLOBAL)
  pegbox_library(pegbox_listener SOURCES listener.cc LINKS pegbox_base Boost::headers)
  # Boost 1.74's coroutine header does not compile as C++20 with a current standard library.
  target_compile_definitions(pegbox_listener PUBLIC BOOST_ASIO_DISABLE_CO_AWAIT)
  pegbox_optimise(-Os pegbox_listener)

  # Abseil comes with gRPC. A program that links gRPC's archives takes Abseil from those.
  pegbox_library(pegbox_durations
    SOURCES durations.cc
    LINKS pegbox_base $<$<NOT:$<BOOL:$<TARGET_PROPERTY:PEGBOX_LINKS_STATIC_GRPC>>>:absl::time>)
endif()

add_subdirectory(text)
