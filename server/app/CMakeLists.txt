find_package(CLI11 CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

pegbox_library(pegbox_flags
  SOURCES address.cc files.cc flags.cc
  LINKS pegbox_engine pegbox_pegs_formats CLI11::CLI11 OpenSSL::Crypto)

add_executable(pegbox-server server_main.cc log.cc metrics.cc stop_signal.cc)
target_link_libraries(pegbox-server PRIVATE pegbox_flags pegbox_grpc pegbox_health_code pegbox_proto
                      gRPC::grpc++_reflection prometheus-cpp::pull spdlog::spdlog)
pegbox_warnings(pegbox-server)

target_compile_definitions(pegbox_flags PUBLIC PEGBOX_VERSION="${PROJECT_VERSION}")
