pegbox_test(grpc_test
  SOURCES answers_test.cc deep_analysis_test.cc large_grids_test.cc load_test.cc puzzles_test.cc
          refusals_test.cc request_parser_test.cc upload_limiter_test.cc
  LINKS pegbox_grpc pegbox_pegs_formats pegbox_health_stubs pegbox_proto pegbox_plain_boxes pegbox_plain_pegs)
target_compile_definitions(grpc_test PRIVATE
                           PEGBOX_NETWORKS="${PROJECT_SOURCE_DIR}/server/games/boxes/network/weights")
