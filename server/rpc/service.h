// SolverService on gRPC's callback API.
#pragma once

#include <memory>

#include "engine/engine.h"
#include "rpc/observer.h"

namespace grpc {
class Service;
}  // namespace grpc

namespace pegbox::rpc {

// The service takes requests as bytes, so that it can say why one cannot be parsed, and can read
// and parse a large one off gRPC's threads. The engine must outlive it.
std::unique_ptr<grpc::Service> MakeService(engine::Engine& engine, Observer observer);

}  // namespace pegbox::rpc
