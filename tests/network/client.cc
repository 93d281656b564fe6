#include "tests/network/client.h"

#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>

namespace pegbox::testing {
namespace {

constexpr const char* kServiceConfig = R"({
  "loadBalancingConfig": [{"round_robin": {}}],
  "methodConfig": [{
    "name": [{"service": "pegbox.v1.SolverService"}],
    "retryPolicy": {"maxAttempts": 5, "initialBackoff": "0.1s", "maxBackoff": "2s",
                    "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]})";

std::vector<std::string> WithMetrics(std::vector<std::string> flags) {
  flags.insert(flags.end(), {"--metrics-listen", "127.0.0.1:0"});
  return flags;
}

}  // namespace

PendingCall::~PendingCall() {
  if (!context_) return;
  context_->TryCancel();
  outcome_.wait();
}

bool PendingCall::has_ended() const {
  return outcome_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Client::Client(const std::string& addresses, const std::map<std::string, int>& arguments) {
  grpc::ChannelArguments all;
  all.SetServiceConfigJSON(kServiceConfig);
  all.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 5 << 20);
  all.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  all.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  for (const auto& [name, value] : arguments) all.SetInt(name, value);
  channel_ =
      grpc::CreateCustomChannel("ipv4:" + addresses, grpc::InsecureChannelCredentials(), all);
}

PendingCall Client::Start(const std::string& path, const std::string& request,
                          load::Clock::duration deadline) const {
  struct State {
    grpc::ByteBuffer request;
    grpc::ByteBuffer reply;
    std::promise<PendingCall::Outcome> outcome;
  };
  const auto context = std::make_shared<grpc::ClientContext>();
  context->set_deadline(std::chrono::system_clock::now() + deadline);
  const auto state = std::make_shared<State>();
  const grpc::Slice bytes(request);
  state->request = {&bytes, 1};
  PendingCall call(context, state->outcome.get_future());
  grpc::GenericStub(channel_).UnaryCall(
      context.get(), path, {}, &state->request, &state->reply, [state](const grpc::Status& status) {
        grpc::Slice reply;
        if (status.ok()) static_cast<void>(state->reply.DumpToSingleSlice(&reply));
        state->outcome.set_value({status, {reply.begin(), reply.end()}});
      });
  return call;
}

Traffic::Traffic(const Client& client, int callers, const load::Message& request) {
  const auto repeat = [this, &client, path = load::MethodPath(request),
                       bytes = request.SerializeAsString()](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++calls_) {
      const grpc::Status status = client.Start(path, bytes).Wait().status;
      if (status.ok()) continue;
      const std::lock_guard lock(mutex_);
      failures_.push_back(
          fmt::format("{}: {}", static_cast<int>(status.error_code()), status.error_message()));
    }
  };
  for (int i = 0; i < callers; ++i) callers_.emplace_back(repeat);
}

void Traffic::AwaitCalls(int count) const {
  Eventually([this, goal = calls_ + count] { return calls_ >= goal; });
}

std::vector<std::string> Traffic::Finish() {
  for (std::jthread& caller : callers_) caller.request_stop();
  callers_.clear();
  return failures_;
}

v1::PredictWinnerRequest QuickRequest() { return {}; }

v1::PredictWinnerRequest EndlessRequest() {
  load::Random random(1);
  return load::Opening(random);
}

v1::EvaluatePositionsRequest RequestOfLargeReply() {
  v1::EvaluatePositionsRequest request;
  request.set_with_best_moves(true);
  for (int i = 0; i < 45'000; ++i) request.add_positions((1 << 24) - 2);
  return request;
}

WatchedServer::WatchedServer(std::vector<std::string> flags)
    : ServerProcess(WithMetrics(std::move(flags))) {}

double WatchedServer::Metric(const std::string& series) {
  const std::string page = Scrape();
  const size_t line = page.find("\n" + series + " ");
  if (line == std::string::npos) throw std::runtime_error("there is no series " + series);
  return std::stod(page.substr(line + series.size() + 2));
}

void WatchedServer::AwaitLongCalls(int count) {
  Eventually([&] { return Metric(R"(pegbox_queue_calls{class="long"})") == count; });
}

}  // namespace pegbox::testing
