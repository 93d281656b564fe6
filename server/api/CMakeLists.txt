# From a request's bytes to its reply's: Protobuf, but no transport.
pegbox_library(pegbox_api
  SOURCES dispatcher.cc methods.cc request_parser.cc status.cc calls/boxes_analyze_calls.cc
          calls/boxes_estimate_call.cc calls/boxes_evaluate_call.cc
          calls/boxes_messages.cc calls/boxes_predict_calls.cc calls/boxes_read_call.cc
          calls/boxes_timed_calls.cc calls/pegs_calls.cc calls/pegs_messages.cc
          calls/puzzle_calls.cc calls/server_calls.cc
  LINKS pegbox_boxes_formats pegbox_engine pegbox_proto_code
        $<$<NOT:$<BOOL:$<TARGET_PROPERTY:PEGBOX_LINKS_STATIC_GRPC>>>:absl::status>)
target_compile_definitions(pegbox_api PRIVATE PEGBOX_VERSION="${PROJECT_VERSION}")
