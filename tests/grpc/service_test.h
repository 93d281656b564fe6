// The service in the test's own process, reached through the generated stub.
#pragma once

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>
#include <grpcpp/channel.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>

#include "pegbox/v1/solver_service.grpc.pb.h"
#include "server/games/pegs/formats/weights_text.h"
#include "server/grpc/server.h"

namespace pegbox::rpc {

using Stub = v1::SolverService::Stub;

template <typename Request, typename Response>
using Rpc = grpc::Status (Stub::*)(grpc::ClientContext*, const Request&, Response*);

// From Protobuf's text format.
template <typename Message>
Message FromText(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

// The same format, on one line.
inline std::string ToText(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  EXPECT_TRUE(printer.PrintToString(message, &text));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

// Has the weight set "contest", from the contest's sample.
inline engine::Options TestOptions() {
  engine::Options options{.threads = 2, .memory_bytes = 128 * kMiB};
  options.weight_sets.emplace("contest",
                              pegs::ParseWeights("9 2 2/3 3 7 2/0 3 6 8 5/4 7 7 5/8 0 7"));
  options.warm = engine::ContestTableNames(options.weight_sets);
  options.lower_priority = false;
  return options;
}

class ServiceTest : public ::testing::Test {
 protected:
  explicit ServiceTest(engine::Options options = TestOptions()) : engine(std::move(options)) {}

  // The reply to a call that must succeed.
  template <typename Request, typename Response>
  Response Ask(Rpc<Request, Response> rpc, const Request& request) {
    grpc::ClientContext context;
    Response response;
    const grpc::Status status = (stub.*rpc)(&context, request, &response);
    EXPECT_TRUE(status.ok()) << status.error_message();
    return response;
  }

  template <typename Request, typename Response>
  Response Ask(Rpc<Request, Response> rpc, const std::string& request) {
    return Ask(rpc, FromText<Request>(request));
  }

  engine::Engine engine;
  Server server{engine, {}};
  const std::shared_ptr<grpc::Channel> channel = server.Connect();
  Stub stub{channel};
};

}  // namespace pegbox::rpc
