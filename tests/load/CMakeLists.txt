# Tools that put a real server under load: the soak, and what the benchmark needs of that kind.
pegbox_library(pegbox_load
  SOURCES bursts.cc connection.cc crowd.cc h2load.cc requests.cc trials.cc usage.cc
  LINKS pegbox_base pegbox_proto pegbox_plain_boxes pegbox_plain_pegs pegbox_test_support fmt::fmt)

add_executable(pegbox-idle-server idle_server.cc)
target_link_libraries(pegbox-idle-server PRIVATE pegbox_grpc pegbox_proto)

add_executable(pegbox-soak soak.cc)
target_link_libraries(pegbox-soak PRIVATE pegbox_durations pegbox_load pegbox_engine)
add_dependencies(pegbox-soak pegbox-server)

foreach(program pegbox-idle-server pegbox-soak)
  pegbox_compile_options(${program})
  set_target_properties(${program} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
