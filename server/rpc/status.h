// The one place where errors become statuses.
#pragma once

#include <grpcpp/support/status.h>

namespace pegbox::rpc {

// The status for the exception that is being handled.
grpc::Status StatusOfCurrentException();

}  // namespace pegbox::rpc
