# gRPC, Protobuf and Abseil are some fifty shared libraries, and loading them takes longer than
# answering a whole contest file. The command links their archives instead, where all are installed.
option(PEGBOX_STATIC_GRPC "Link gRPC into the pegbox command, so that it starts sooner" ON)

# pegbox_link_static_grpc(TARGET libraries...): links TARGET to gRPC, to pegbox_durations, and to
# its own libraries that use gRPC.
function(pegbox_link_static_grpc target)
  find_package(PkgConfig)
  # Archives from any other folder could be of another version than the headers.
  get_target_property(library gRPC::grpc++ LOCATION)
  cmake_path(GET library PARENT_PATH folder)
  if(PEGBOX_STATIC_GRPC AND NOT PEGBOX_SANITIZE AND PKG_CONFIG_FOUND
     AND EXISTS ${folder}/libgrpc++.a)
    # RE2 is named because gRPC's list leaves out the parts of Abseil that only RE2 needs.
    pkg_check_modules(GRPC QUIET grpc++ protobuf re2)
  endif()
  set(names ${GRPC_STATIC_LIBRARIES})
  list(REMOVE_DUPLICATES names)
  # OpenSSL stays shared, so that the system's security updates reach it. Zstandard is on
  # the list only for OpenSSL's archive; the solver links it too, from outside the group below.
  list(REMOVE_ITEM names ssl crypto zstd atomic dl m pthread rt)

  set(archives "")
  foreach(name IN LISTS names)
    find_library(archive lib${name}.a HINTS ${folder} NO_CACHE)
    list(APPEND archives ${archive})
    unset(archive)
  endforeach()

  if(NOT archives OR archives MATCHES "NOTFOUND")
    message(STATUS "${target} links gRPC's shared libraries")
    target_link_libraries(${target} PRIVATE ${ARGN} pegbox_durations pegbox_proto)
    return()
  endif()
  find_package(OpenSSL REQUIRED)
  set_target_properties(${target} PROPERTIES PEGBOX_LINKS_STATIC_GRPC ON)
  # One group, since the archives refer to each other in circles.
  string(JOIN "," group ${ARGN} pegbox_durations pegbox_proto_code ${archives})
  target_link_libraries(${target} PRIVATE "$<LINK_GROUP:RESCAN,${group}>" OpenSSL::SSL)
endfunction()
