// A Problem in a status's details. gRPC carries those as a serialized google.rpc.Status, for which
// Debian has no generated code:
//
//   message Status { int32 code = 1; string message = 2; repeated google.protobuf.Any details = 3;
//   }
#pragma once

#include <google/protobuf/any.pb.h>
#include <google/protobuf/unknown_field_set.h>
#include <grpcpp/support/status.h>

#include <string>

#include "pegbox/v1/boxes.pb.h"

namespace pegbox::rpc {

// A status with `problem` packed into its details.
inline grpc::Status StatusWithProblem(grpc::StatusCode code, const std::string& message,
                                      const v1::Problem& problem) {
  google::protobuf::Any detail;
  detail.PackFrom(problem);
  google::protobuf::UnknownFieldSet fields;
  fields.AddVarint(1, code);
  fields.AddLengthDelimited(2, message);
  fields.AddLengthDelimited(3, detail.SerializeAsString());
  std::string details;
  fields.SerializeToString(&details);
  return {code, message, details};
}

// The Problem in a status's details. It is empty if there is none, as when the status comes from
// gRPC itself or from a proxy.
inline v1::Problem ProblemIn(const grpc::Status& status) {
  v1::Problem problem;
  google::protobuf::UnknownFieldSet fields;
  fields.ParseFromString(status.error_details());
  for (int i = 0; i < fields.field_count(); ++i) {
    const google::protobuf::UnknownField& field = fields.field(i);
    google::protobuf::Any detail;
    if (field.number() == 3 &&
        field.type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED &&
        detail.ParseFromString(field.length_delimited()) && detail.UnpackTo(&problem)) {
      break;
    }
  }
  return problem;
}

}  // namespace pegbox::rpc
