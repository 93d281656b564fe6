pegbox_library(pegbox_test_client SOURCES client.cc LINKS pegbox_load)

# Real servers under load on loopback, alone and behind HAProxy.
pegbox_test(network_test
  SOURCES connections_test.cc haproxy.cc http_test.cc limits_test.cc replicas_test.cc
  LINKS pegbox_test_client)
target_compile_definitions(network_test PRIVATE
                           PEGBOX_HAPROXY_CONFIG="${PROJECT_SOURCE_DIR}/docker/replicas/haproxy.cfg")
if(PEGBOX_SANITIZE)
  target_compile_definitions(network_test PRIVATE PEGBOX_SANITIZED)
endif()
add_dependencies(network_test pegbox pegbox-server)
