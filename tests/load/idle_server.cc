// The baseline for the call path: a server with the product's settings, whose handlers do nothing.
// They take raw bytes, so they do not even parse the request or build a reply.
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <cstdio>

#include "pegbox/v1/solver_service.grpc.pb.h"
#include "server/grpc/tuning.h"

namespace {

using Solver = pegbox::v1::SolverService;

class IdleService final : public Solver::WithRawCallbackMethod_ScoreBoard<
                              Solver::WithRawCallbackMethod_PredictWinner<Solver::Service>> {
  grpc::ServerUnaryReactor* ScoreBoard(grpc::CallbackServerContext* context,
                                       const grpc::ByteBuffer* /*request*/,
                                       grpc::ByteBuffer* reply) override {
    grpc::Slice empty;
    grpc::ByteBuffer(&empty, 1).Swap(reply);
    grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
    reactor->Finish(grpc::Status::OK);
    return reactor;
  }

  grpc::ServerUnaryReactor* PredictWinner(grpc::CallbackServerContext* context,
                                          const grpc::ByteBuffer* request,
                                          grpc::ByteBuffer* reply) override {
    return ScoreBoard(context, request, reply);
  }
};

}  // namespace

int main() {
  pegbox::rpc::TuneAllocator();
  IdleService service;
  grpc::ServerBuilder builder;
  pegbox::rpc::TuneGrpc(builder);
  int port = 0;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&service);
  const auto server = builder.BuildAndStart();
  if (!server) return 1;
  std::fprintf(stderr, "serving on 127.0.0.1:%d\n", port);
  server->Wait();
}
