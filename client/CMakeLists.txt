if(NOT PEGBOX_GRPC)
  return()
endif()

add_executable(pegbox-sample sample.cc)
target_link_libraries(pegbox-sample PRIVATE pegbox_proto)
pegbox_warnings(pegbox-sample)
