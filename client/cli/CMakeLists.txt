# The parts of the command that know no gRPC and no Protobuf.
pegbox_library(pegbox_cli_support
  SOURCES connection/targets.cc contest/hdu4753_cases.cc contest/hdu4753_file.cc contest/judge.cc
          contest/sternhalma_cases.cc contest/sternhalma_file.cc export/file_name.cc
          export/jobs/labels.cc export/partial_file.cc export/pipeline.cc export/resume.cc
          export/row_reader.cc files/files.cc match/child_process.cc match/greedy_move.cc
          match/match_game.cc match/program_player.cc match/report.cc
          match/saved_games.cc match/supervisor.cc match/tally.cc terminal/interruption.cc
          terminal/output.cc terminal/retry_command.cc
  LINKS pegbox_boxes_formats pegbox_pegs_formats pegbox_pictures)

if(NOT PEGBOX_GRPC)
  return()
endif()

find_package(CLI11 CONFIG REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/StaticGrpc.cmake)

# Each of these files registers its own command.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cc)

add_executable(pegbox
  main.cc connection/bot_move.cc connection/connection.cc connection/messages.cc
  connection/weight_set.cc contest/hdu4753_problem.cc contest/sternhalma_problem.cc
  export/exporter.cc export/jobs/board_job.cc export/jobs/played_games.cc
  export/jobs/position_job.cc
  export/jobs/position_source.cc export/jobs/unique.cc export/replicas.cc files/boxes_input.cc
  files/pegs_input.cc match/make_player.cc match/player_spec.cc match/server_player.cc
  terminal/analysis_log.cc terminal/option_values.cc ${commands})
target_link_libraries(pegbox PRIVATE pegbox_cli_support CLI11::CLI11)
pegbox_link_static_grpc(pegbox pegbox_grpc pegbox_api pegbox_health_code)
pegbox_compile_options(pegbox)
pegbox_optimise(-O1 pegbox)
target_compile_definitions(pegbox PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
