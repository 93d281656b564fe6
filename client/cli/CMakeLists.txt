# The parts of the command that know no gRPC and no Protobuf.
pegbox_library(pegbox_cli_support
  SOURCES files.cc greedy_move.cc output.cc
          retry_command.cc targets.cc contest/hdu4753_cases.cc contest/sternhalma_cases.cc
          export/file_name.cc export/row_reader.cc
          export/labels.cc export/partial_file.cc export/pipeline.cc export/resume.cc
          match/child_process.cc match/interruption.cc
          match/match_game.cc match/program_player.cc match/report.cc match/saved_games.cc
          match/supervisor.cc match/tally.cc
  LINKS pegbox_boxes_formats pegbox_pegs_formats pegbox_pictures)

if(NOT PEGBOX_GRPC)
  return()
endif()

find_package(CLI11 CONFIG REQUIRED)
include(StaticGrpc.cmake)

# Each of these files registers its own command.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cc)

add_executable(pegbox
  main.cc bot_move.cc boxes_input.cc pegs_input.cc connection.cc messages.cc option_values.cc
  weight_set.cc contest/hdu4753_problem.cc contest/sternhalma_problem.cc export/board_job.cc
  export/exporter.cc export/fleet.cc export/position_job.cc export/position_source.cc export/unique.cc
  match/player_spec.cc match/server_player.cc ${commands})
target_link_libraries(pegbox PRIVATE pegbox_cli_support CLI11::CLI11)
pegbox_link_static_grpc(pegbox pegbox_grpc pegbox_api pegbox_health_code)
pegbox_compile_options(pegbox)
target_compile_definitions(pegbox PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
