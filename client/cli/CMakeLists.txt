# What `export` writes. Knows no gRPC and no Protobuf.
pegbox_library(pegbox_export_files
  SOURCES export/labels.cc export/partial_file.cc
  LINKS pegbox_boxes_formats)

if(NOT PEGBOX_GRPC)
  return()
endif()

find_package(CLI11 CONFIG REQUIRED)
include(StaticGrpc.cmake)

add_executable(pegbox
  main.cc command_line.cc connection.cc files.cc boxes_input.cc messages.cc output.cc
  commands/contest.cc commands/export.cc commands/play.cc commands/predict.cc commands/review.cc
  commands/score.cc commands/info.cc export/position_job.cc export/position_source.cc)
target_compile_definitions(pegbox PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
target_link_libraries(pegbox PRIVATE pegbox_export_files pegbox_pictures CLI11::CLI11)
pegbox_link_static_grpc(pegbox pegbox_grpc pegbox_api pegbox_health_code)
pegbox_warnings(pegbox)
# Run once, so smaller code starts sooner, and it compiles in half the time.
set_source_files_properties(command_line.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
