// A client on the generated stubs alone, to copy into your own project.
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>

#include "pegbox/v1/solver_service.grpc.pb.h"

namespace v1 = pegbox::v1;
using Stub = v1::SolverService::Stub;

constexpr char kUsage[] = R"(Usage: pegbox-sample [ADDRESS]

Asks the pegbox server at ADDRESS (localhost:50051) about both games, in plain text, and prints
the answers. The `pegbox` command has TLS and every other option.
)";

template <typename Request, typename Response>
Response Call(Stub& stub,
              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(10));
  context.set_wait_for_ready(true);  // The server may still be starting.
  Response response;
  if (const grpc::Status status = (stub.*method)(&context, request, &response); !status.ok()) {
    std::cerr << "No answer from the server: " << status.error_message() << '\n';
    std::exit(EXIT_FAILURE);
  }
  return response;
}

int main(int argc, char** argv) {
  const std::string address = argc > 1 ? argv[1] : "localhost:50051";
  if (argc > 2 || address.empty() || address[0] == '-') {
    const bool asked = address == "--help" || address == "-h";
    (asked ? std::cout : std::cerr) << kUsage;
    return asked ? EXIT_SUCCESS : 2;
  }

  grpc::ChannelArguments arguments;
  // By default a name is looked up at most every 30 s, in which all replicas can be replaced.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);  // http_proxy would capture even localhost.
  Stub stub(grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments));

  v1::ScoreBoardRequest pegs;
  pegs.set_board("###/####/#####/####/###");
  for (const int weight : {9, 2, 2, 3, 3, 7, 2, 0, 3, 6, 8, 5, 4, 7, 7, 5, 8, 0, 7}) {
    pegs.add_weights(weight);
  }
  const int score = Call(stub, &Stub::ScoreBoard, pegs).score();
  std::cout << "Pegs: the contest's full board scores " << score << '\n';

  // A walk around the border of the 3x3 grid.
  v1::PredictWinnerRequest boxes;
  int from_dot = 1;
  for (const int to_dot : {2, 3, 4, 8, 12, 16, 15, 14, 13, 9, 5, 1}) {
    v1::Edge& move = *boxes.add_moves();
    move.set_from_dot(from_dot);
    move.set_to_dot(to_dot);
    from_dot = to_dot;
  }
  for (const auto rules : {v1::BOXES_RULES_ALTERNATING, v1::BOXES_RULES_CLASSIC}) {
    boxes.set_rules(rules);
    const v1::PredictWinnerResponse outcome = Call(stub, &Stub::PredictWinner, boxes);
    std::cout << "Boxes: 3x3 with its border drawn, under " << v1::BoxesRules_Name(rules) << ": "
              << v1::Winner_Name(outcome.winner()) << ", " << outcome.first_score() << " to "
              << outcome.second_score() << '\n';
  }
}
