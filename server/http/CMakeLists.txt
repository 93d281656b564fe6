find_package(Boost 1.74 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)

# What HTTP means to pegbox, with no sockets.
pegbox_library(pegbox_http_protocol
  SOURCES access.cc client_limiter.cc connect_call.cc json.cc json_reader.cc router.cc
  LINKS pegbox_api absl::status absl::strings protobuf::libprotobuf)
target_link_libraries(pegbox_http_protocol PRIVATE nlohmann_json::nlohmann_json)

pegbox_library(pegbox_http
  SOURCES connection.cc server.cc
  LINKS pegbox_http_protocol Boost::headers OpenSSL::SSL)
# Boost 1.74's coroutine header does not compile as C++20 with a current standard library.
target_compile_definitions(pegbox_http PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT)
