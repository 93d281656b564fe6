// SolverService on gRPC's callback API.
#pragma once

#include <memory>

#include "server/api/observer.h"
#include "server/engine/engine.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace pegbox::rpc {

// The service takes requests as bytes, so that it can say why one cannot be parsed, and can read
// and parse a large one off gRPC's threads. The engine must outlive it.
std::unique_ptr<grpc::Service> MakeService(engine::Engine& engine, api::Observer observer);

}  // namespace pegbox::rpc
