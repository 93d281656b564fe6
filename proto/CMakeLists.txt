# The messages and stubs generated from the contract: #include "pegbox/v1/solver_service.grpc.pb.h".
set(protos pegbox/v1/boxes.proto pegbox/v1/pegs.proto pegbox/v1/solver_service.proto)
set(generated pegbox/v1/solver_service.grpc.pb.cc pegbox/v1/solver_service.grpc.pb.h)
foreach(suffix .pb.cc .pb.h)
  list(TRANSFORM protos REPLACE "\\.proto$" ${suffix} OUTPUT_VARIABLE files)
  list(APPEND generated ${files})
endforeach()
list(TRANSFORM generated PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${protos}
  COMMAND protobuf::protoc --grpc_out=${CMAKE_CURRENT_BINARY_DIR}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>
          pegbox/v1/solver_service.proto
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${protos}
  COMMENT "Generating the messages and stubs")

# The code alone, for a program that chooses how to link gRPC.
add_library(pegbox_proto_code STATIC ${generated})
target_include_directories(pegbox_proto_code SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>
  $<TARGET_PROPERTY:gRPC::grpc++,INTERFACE_INCLUDE_DIRECTORIES>
  $<TARGET_PROPERTY:protobuf::libprotobuf,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(pegbox_proto_code PUBLIC
  $<TARGET_PROPERTY:protobuf::libprotobuf,INTERFACE_COMPILE_DEFINITIONS>)

# The code with the shared gRPC and Protobuf libraries.
add_library(pegbox_proto INTERFACE)
target_link_libraries(pegbox_proto INTERFACE pegbox_proto_code gRPC::grpc++ protobuf::libprotobuf)

# gRPC's standard health service: #include "grpc/health/v1/health.grpc.pb.h".
set(health ${CMAKE_CURRENT_BINARY_DIR}/grpc/health/v1/health)
add_custom_command(
  OUTPUT ${health}.pb.cc ${health}.pb.h ${health}.grpc.pb.cc ${health}.grpc.pb.h
  COMMAND protobuf::protoc --cpp_out=. --grpc_out=. -I${CMAKE_CURRENT_SOURCE_DIR}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> grpc/health/v1/health.proto
  DEPENDS grpc/health/v1/health.proto
  COMMENT "Generating the health service's messages and stubs")
add_library(pegbox_health_code STATIC ${health}.pb.cc)
target_link_libraries(pegbox_health_code PUBLIC pegbox_proto_code)
# The command needs only the messages.
add_library(pegbox_health_stubs STATIC ${health}.grpc.pb.cc)
target_link_libraries(pegbox_health_stubs PUBLIC pegbox_health_code)
pegbox_optimise(-Os pegbox_health_code pegbox_health_stubs)
