# From a request's bytes to its reply's: Protobuf, but no transport.
pegbox_library(pegbox_api
  SOURCES boxes_evaluate_call.cc boxes_messages.cc boxes_predict_calls.cc boxes_read_call.cc
          boxes_timed_calls.cc dispatcher.cc methods.cc pegs_calls.cc pegs_messages.cc
          puzzle_calls.cc request_parser.cc server_calls.cc status.cc
  LINKS pegbox_boxes_formats pegbox_engine pegbox_proto_code
        $<$<NOT:$<BOOL:$<TARGET_PROPERTY:PEGBOX_LINKS_STATIC_GRPC>>>:absl::status>)
target_compile_definitions(pegbox_api PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
