#include "tests/load/connection.h"

#include <fmt/core.h>
#include <google/protobuf/empty.pb.h>
#include <google/protobuf/wrappers.pb.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

namespace pegbox::load {

std::string MethodPath(const Message& request) {
  const std::string type(request.GetDescriptor()->name());
  return "/pegbox.v1.SolverService/" + type.substr(0, type.rfind("Request"));
}

Connection::Connection(const std::string& address) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  // Channels to one address would otherwise share a connection.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  channel_ = grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

void Connection::ExpectFailure(grpc::StatusCode code, const Message& request,
                               const Patience& patience) const {
  google::protobuf::Empty reply;
  Expect(code, Send(MethodPath(request), request, reply, patience));
}

void Connection::CheckHealth() const {
  // Debian ships no stubs for health. Its reply is one enum in field 1, as in this wrapper.
  constexpr int kServing = 1;
  google::protobuf::Int32Value health;
  Expect(grpc::StatusCode::OK,
         Send("/grpc.health.v1.Health/Check", google::protobuf::Empty(), health, {}));
  if (health.value() != kServing) throw std::runtime_error("the server is not SERVING");
}

void Connection::Expect(grpc::StatusCode code, const grpc::Status& status) {
  if (status.error_code() == code) return;
  if (status.error_code() == grpc::StatusCode::UNAVAILABLE) throw Refused(status.error_message());
  throw std::runtime_error(fmt::format("expected status {}, and got {}: {}", static_cast<int>(code),
                                       static_cast<int>(status.error_code()),
                                       status.error_message()));
}

grpc::Status Connection::Send(const std::string& path, const Message& request, Message& reply,
                              const Patience& patience) const {
  const auto start = std::chrono::system_clock::now();
  grpc::ClientContext context;
  context.set_deadline(start + patience.deadline);
  grpc::CompletionQueue queue;
  grpc::Status status;
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel_).PrepareUnaryCall(
      &context, path, request, &queue);
  call->StartCall();
  call->Finish(&reply, &status, &status);

  void* tag = nullptr;
  bool ok = false;
  if (patience.cancel_after) {
    const auto event = queue.AsyncNext(&tag, &ok, start + *patience.cancel_after);
    if (event == grpc::CompletionQueue::GOT_EVENT) return status;
    context.TryCancel();
  }
  queue.Next(&tag, &ok);
  return status;
}

}  // namespace pegbox::load
