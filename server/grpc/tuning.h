// Settings that affect a server's speed and memory, and not its answers.
#pragma once

namespace grpc {
class ServerBuilder;
}  // namespace grpc

namespace pegbox::rpc {

void TuneGrpc(grpc::ServerBuilder& builder);

// Tunes glibc's malloc for the whole process. Call it before any thread starts.
void TuneAllocator();

}  // namespace pegbox::rpc
