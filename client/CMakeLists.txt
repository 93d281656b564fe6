add_subdirectory(pictures)
add_subdirectory(cli)

if(PEGBOX_GRPC)
  add_subdirectory(training)
  add_executable(pegbox-sample sample/main.cc)
  target_link_libraries(pegbox-sample PRIVATE pegbox_proto)
  pegbox_compile_options(pegbox-sample)
endif()
