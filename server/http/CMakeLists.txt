find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)

# What HTTP means to pegbox, with no sockets.
pegbox_library(pegbox_http_protocol
  SOURCES origin_policy.cc client_limiter.cc connect_call.cc json.cc json_reader.cc router.cc
  LINKS pegbox_api absl::status absl::strings protobuf::libprotobuf)
target_link_libraries(pegbox_http_protocol PRIVATE nlohmann_json::nlohmann_json)

pegbox_library(pegbox_http
  SOURCES connection.cc server.cc
  LINKS pegbox_http_protocol pegbox_listener OpenSSL::SSL)
