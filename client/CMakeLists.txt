add_subdirectory(formats)
add_subdirectory(pictures)

if(NOT PEGBOX_GRPC)
  return()
endif()

add_executable(pegbox-sample sample.cc)
target_link_libraries(pegbox-sample PRIVATE pegbox_proto)
pegbox_warnings(pegbox-sample)

find_package(CLI11 CONFIG REQUIRED)
include(StaticGrpc.cmake)

add_executable(pegbox
  main.cc command_line.cc connection.cc
  commands/contest.cc commands/export.cc commands/export_job.cc commands/export_source.cc
  commands/files.cc commands/input.cc commands/messages.cc commands/output.cc commands/play.cc
  commands/predict.cc commands/review.cc commands/score.cc commands/server_state.cc)
target_compile_definitions(pegbox PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(pegbox PRIVATE pegbox_pictures CLI11::CLI11)
pegbox_link_static_grpc(pegbox pegbox_rpc pegbox_methods pegbox_health_code)
pegbox_warnings(pegbox)
# Run once, so smaller code starts sooner, and it compiles in half the time.
set_source_files_properties(command_line.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
