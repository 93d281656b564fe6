find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)

pegbox_library(pegbox_flags
  SOURCES config_file.cc files.cc flags.cc
  LINKS pegbox_durations pegbox_engine pegbox_http_protocol pegbox_listener pegbox_pegs_formats CLI11::CLI11
        tomlplusplus::tomlplusplus)
target_compile_definitions(pegbox_flags PUBLIC PEGBOX_VERSION="${PROJECT_VERSION}")

add_executable(pegbox-table table/table_main.cc table/table_commands.cc)
target_link_libraries(pegbox-table PRIVATE pegbox_durations pegbox_engine pegbox_text CLI11::CLI11)
pegbox_compile_options(pegbox-table)
target_compile_definitions(pegbox-table PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)

add_executable(pegbox-server
  server_main.cc stop_signal.cc tls_files.cc monitoring/call_log.cc monitoring/library_logs.cc
  monitoring/log.cc monitoring/metrics.cc)
target_link_libraries(pegbox-server PRIVATE pegbox_flags pegbox_grpc pegbox_health_stubs pegbox_http
                      pegbox_page pegbox_proto gRPC::grpc++_reflection nlohmann_json::nlohmann_json
                      OpenSSL::SSL prometheus-cpp::core spdlog::spdlog)
pegbox_compile_options(pegbox-server)
pegbox_optimise(-Os pegbox_flags pegbox-table pegbox-server)

# Protobuf 22 calls itself 4.22, and 3.21 was the last with a log of its own.
target_compile_definitions(pegbox-server PRIVATE
  PEGBOX_PROTOBUF_LOGS_THROUGH_ABSEIL=$<VERSION_GREATER_EQUAL:${Protobuf_VERSION},4>
  PEGBOX_GRPC_LOGS_THROUGH_ABSEIL=$<VERSION_GREATER_EQUAL:${gRPC_VERSION},1.65>)
if(Protobuf_VERSION VERSION_GREATER_EQUAL 4)
  target_link_libraries(pegbox-server PRIVATE absl::log_globals absl::log_initialize
                        absl::log_sink absl::log_sink_registry)
endif()
