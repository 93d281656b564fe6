// gRPC's TLS, with files that can be replaced while it serves.
#pragma once

#include <memory>

#include "server/base/tls.h"

namespace grpc {
class ServerCredentials;
}  // namespace grpc

namespace pegbox::rpc {

// Returns insecure credentials if `tls` is null. Both `tls` and the result must outlive the server
// that uses them.
std::shared_ptr<grpc::ServerCredentials> MakeCredentials(const CurrentTls* tls);

}  // namespace pegbox::rpc
