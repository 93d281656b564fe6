find_package(nlohmann_json CONFIG REQUIRED)

# The real `pegbox` command, with --local and against real servers.
pegbox_test(cli_test
  SOURCES analyze_test.cc answers_test.cc connection_test.cc contest_test.cc deep_analysis_test.cc
          explain_test.cc export_games_test.cc export_test.cc
          match_test.cc output_files_test.cc puzzles_test.cc real_files_test.cc
          resume_test.cc walkthroughs_test.cc wrong_solutions_test.cc
  LINKS pegbox_test_support pegbox_plain_contests pegbox_text pegbox_proto
        nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE PEGBOX_DOCS="${PROJECT_SOURCE_DIR}/docs"
                           PEGBOX_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
add_dependencies(cli_test pegbox pegbox-sample pegbox-server)
