#include "client/cli/connection/connection.h"

#include <google/protobuf/empty.pb.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>
#include <unistd.h>

#include <cstdlib>
#include <stop_token>
#include <thread>

#include "client/cli/connection/messages.h"
#include "client/cli/connection/targets.h"
#include "client/cli/files/files.h"
#include "client/cli/terminal/output.h"
#include "pegbox/v1/solver_service.grpc.pb.h"
#include "server/base/units.h"
#include "server/grpc/local.h"
#include "server/grpc/status_details.h"

namespace pegbox::client {
namespace {

using google::protobuf::MessageLite;
using ChannelPointer = std::shared_ptr<grpc::Channel>;
using Deadline = std::chrono::system_clock::time_point;

// Five attempts over about a second and a half, spread over every address that the name has.
constexpr char kServiceConfig[] = R"({
  "loadBalancingConfig": [{"round_robin": {}}],
  "methodConfig": [{
    "name": [{"service": "pegbox.v1.SolverService"}],
    "retryPolicy": {
      "maxAttempts": 5,
      "initialBackoff": "0.1s",
      "maxBackoff": "2s",
      "backoffMultiplier": 2,
      "retryableStatusCodes": ["UNAVAILABLE"]
    }
  }]
})";

// gRPC balances over the addresses of one name, and a channel has only one. A list of names needs a
// channel for each, so that each name is looked up again and checked against its own certificate.
// Those channels have no retry policy, and the same attempts are made across them here.
constexpr char kListedServiceConfig[] = R"({"loadBalancingConfig": [{"round_robin": {}}]})";
constexpr int kAttemptsPerServer = 5;
constexpr std::chrono::milliseconds kFirstPause(100);

std::string ReadPem(const Text& path) {
  if (!path) return "";
  return NamingTheFile(*path, [&] {
    std::string pem = ReadFoldedText(*path);
    // gRPC would take an empty authority to mean the system's.
    if (pem.find("-----BEGIN ") == std::string::npos) throw InvalidArgument("it is not a PEM file");
    return pem;
  });
}

std::shared_ptr<grpc::ChannelCredentials> Credentials(const ConnectionOptions& options) {
  if (!options.UsesTls()) return grpc::InsecureChannelCredentials();
  if (options.tls_cert.has_value() != options.tls_key.has_value()) {
    throw InvalidArgument("--tls-cert and --tls-key go together");
  }
  return grpc::SslCredentials({.pem_root_certs = ReadPem(options.tls_ca),
                               .pem_private_key = ReadPem(options.tls_key),
                               .pem_cert_chain = ReadPem(options.tls_cert)});
}

std::vector<ChannelPointer> Dial(const ConnectionOptions& options) {
  // gRPC would log each failed attempt, and the call's status gives the cause anyway.
  setenv("GRPC_VERBOSITY", "NONE", /*overwrite=*/0);
  const std::vector<std::string> targets = SplitTargets(options.server);
  const auto credentials = Credentials(options);
  std::vector<ChannelPointer> channels;
  for (const std::string& target : targets) {
    grpc::ChannelArguments arguments;
    arguments.SetServiceConfigJSON(targets.size() == 1 ? kServiceConfig : kListedServiceConfig);
    // A request larger than this buffer, 256 KiB by default, is never retried.
    arguments.SetInt(GRPC_ARG_PER_RPC_RETRY_BUFFER_SIZE, 8 << 20);
    // Reconnect as often as a call is retried. The "minimum" is really how long a connection may
    // take to open, which is otherwise 20 s.
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
    arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, 4000);
    // By default a name is looked up at most every 30 s, in which all replicas can be replaced.
    arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
    // A replica that dies without a word is noticed, and its calls go to another.
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
    arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 10'000);
    if (IsLoopback(target)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    if (options.tls_server_name) arguments.SetSslTargetNameOverride(*options.tls_server_name);
    channels.push_back(grpc::CreateCustomChannel(target, credentials, arguments));
  }
  return channels;
}

}  // namespace

class Connection::Channels {
 public:
  Channels(const ConnectionOptions& options, std::stop_token cancelled)
      : options_(options),
        cancelled_(std::move(cancelled)),
        local_(options.local ? std::make_unique<rpc::LocalServer>(options.local_options) : nullptr),
        channels_(local_ ? std::vector{local_->Connect()} : Dial(options)) {}

  void Call(const std::string& path, const MessageLite& request, Seconds timeout,
            MessageLite& response, const OnReply& on_reply) {
    const Deadline deadline = std::chrono::system_clock::now() +
                              std::chrono::duration_cast<std::chrono::microseconds>(timeout);
    size_t channel = 0;
    std::vector<int> attempts_on(channels_.size());
    bool has_begun = false;
    const OnReply on_each = [&] {
      has_begun = true;
      on_reply();
    };
    const auto attempt = [&] {
      channel = TakeChannel(attempts_on, deadline);
      ++attempts_on[channel];
      grpc::Status status =
          CallOnce(channel, path, request, response, deadline, on_reply ? on_each : nullptr);
      const std::lock_guard lock(mutex_);
      --calls_on_[channel];
      return status;
    };
    const grpc::Status status =
        channels_.size() == 1 ? attempt() : TryEachServer(deadline, attempt, has_begun);
    Check(status, channel, timeout);
  }

 private:
  grpc::Status CallOnce(size_t channel, const std::string& path, const MessageLite& request,
                        MessageLite& response, Deadline deadline,
                        const OnReply& on_reply = nullptr) {
    grpc::ClientContext context;
    context.set_deadline(deadline);
    const std::stop_callback cancel(cancelled_, [&] { context.TryCancel(); });
    grpc::CompletionQueue queue;
    grpc::TemplatedGenericStub<MessageLite, MessageLite> stub(channels_[channel]);
    grpc::Status status;
    // Waits for the one operation in flight, and returns whether it succeeded.
    const auto await = [&] {
      void* tag = nullptr;
      bool ok = false;
      return queue.Next(&tag, &ok) && ok;
    };
    if (!on_reply) {
      const auto call = stub.PrepareUnaryCall(&context, path, request, &queue);
      call->StartCall();
      call->Finish(&response, &status, &status);
      await();
      return status;
    }
    const auto call = stub.PrepareCall(&context, path, &queue);
    call->StartCall(&status);
    await();
    call->WriteLast(request, {}, &status);
    await();
    for (call->Read(&response, &status); await(); call->Read(&response, &status)) on_reply();
    call->Finish(&status, &status);
    await();
    return status;
  }

  // Goes round the servers until one gives an answer other than UNAVAILABLE, or a stream
  // `has_begun`.
  grpc::Status TryEachServer(Deadline deadline, const std::function<grpc::Status()>& attempt,
                             const bool& has_begun) {
    grpc::Status status;
    for (int round = 0; round < kAttemptsPerServer; ++round) {
      if (round > 0) {
        const Deadline next = std::chrono::system_clock::now() + kFirstPause * (1 << (round - 1));
        if (next >= deadline) break;
        std::this_thread::sleep_until(next);
      }
      for (size_t i = 0; i < channels_.size(); ++i) {
        status = attempt();
        if (status.error_code() != grpc::StatusCode::UNAVAILABLE || has_begun) return status;
      }
    }
    return status;
  }

  // Counts a call on the next server that is connected, so that one that hangs delays nothing.
  // While none is, it waits for those still connecting. Once all have failed, a call to any gives
  // the cause.
  size_t TakeChannel(const std::vector<int>& attempts_on, Deadline deadline) {
    const std::lock_guard lock(mutex_);
    // A server that this call has not tried goes first, and then the least busy.
    const auto rank = [&](size_t index) { return std::pair(attempts_on[index], calls_on_[index]); };
    std::optional<size_t> chosen;
    for (bool connecting = channels_.size() > 1;
         connecting && !chosen && std::chrono::system_clock::now() < deadline;) {
      connecting = false;
      for (size_t step = 1; step <= channels_.size(); ++step) {
        const size_t index = (latest_ + step) % channels_.size();
        const grpc_connectivity_state state = channels_[index]->GetState(/*try_to_connect=*/true);
        if (state == GRPC_CHANNEL_READY && (!chosen || rank(index) < rank(*chosen))) {
          chosen = index;
        }
        if (state != GRPC_CHANNEL_IDLE && state != GRPC_CHANNEL_CONNECTING) continue;
        connecting = true;
        // gRPC makes progress on a connection only while a thread waits for it.
        channels_[index]->WaitForStateChange(
            state, std::chrono::system_clock::now() + std::chrono::milliseconds(2));
      }
    }
    latest_ = chosen.value_or((latest_ + 1) % channels_.size());
    ++calls_on_[latest_];
    return latest_;
  }

  void Check(const grpc::Status& status, size_t channel, Seconds timeout) {
    if (status.ok()) return;
    const std::string message = Printable(status.error_message());
    switch (status.error_code()) {
      case grpc::StatusCode::INVALID_ARGUMENT:
        throw Error(ErrorCode::kInvalidArgument, message);
      case grpc::StatusCode::NOT_FOUND:
        // Only a weight set can be missing.
        throw Error(ErrorCode::kNotFound,
                    local_ ? "--weight-set names weights that a server loaded; with --local, "
                             "give them with --weights FILE"
                           : message);
      case grpc::StatusCode::RESOURCE_EXHAUSTED:
        throw Error(ErrorCode::kResourceExhausted, message);
      case grpc::StatusCode::DEADLINE_EXCEEDED:
        CheckConnected(channel, WhyConnectingFailed(channel).value_or(message));
        // The server names its own limit when that came first, and then --timeout cannot help.
        if (rpc::ProblemIn(status).remedy() == v1::REMEDY_MAX_SOLVE_TIME) {
          throw Error(ErrorCode::kDeadlineExceeded, Printable(rpc::ProblemIn(status).text()))
              .WithRemedy(Remedy::kMaxSolveTime);
        }
        throw Error(ErrorCode::kDeadlineExceeded,
                    fmt::format("no exact answer in time, with --timeout {:g}s: {}",
                                timeout.count(), message));
      case grpc::StatusCode::UNIMPLEMENTED:
        throw Error(ErrorCode::kUnavailable,
                    fmt::format("the server at {} does not have this call; it may be older than "
                                "this command, or not be pegbox",
                                Printable(options_.server)));
      default:
        CheckConnected(channel, message);
        throw Error(ErrorCode::kUnavailable,
                    fmt::format("the server{} did not answer: {}",
                                local_ ? "" : " at " + Printable(options_.server), message));
    }
  }

  // A deadline that passes between two attempts hides why they failed. A health check is never
  // retried, so on a failed channel it ends at once with that cause.
  std::optional<std::string> WhyConnectingFailed(size_t channel) {
    if (local_ || channels_[channel]->GetState(false) != GRPC_CHANNEL_TRANSIENT_FAILURE) {
      return std::nullopt;
    }
    google::protobuf::Empty empty;
    const grpc::Status status = CallOnce(channel, "/grpc.health.v1.Health/Check", empty, empty,
                                         std::chrono::system_clock::now() + kFirstPause);
    if (status.error_code() != grpc::StatusCode::UNAVAILABLE) return std::nullopt;
    return Printable(status.error_message());
  }

  void CheckConnected(size_t channel, const std::string& cause) const {
    if (local_ || channels_[channel]->GetState(false) == GRPC_CHANNEL_READY) return;
    throw Error(ErrorCode::kUnavailable, ExplainUnreachable(options_, cause));
  }

  const ConnectionOptions& options_;
  const std::stop_token cancelled_;
  std::unique_ptr<rpc::LocalServer> local_;
  std::vector<ChannelPointer> channels_;
  std::mutex mutex_;
  // The channel of the latest call. It starts anywhere, so that one-call runs spread out too.
  size_t latest_ = getpid() % channels_.size();
  std::vector<int> calls_on_ = std::vector<int>(channels_.size());
};

Connection::Connection(ConnectionOptions options) : options_(std::move(options)) {}

Connection::~Connection() = default;

Connection::Channels& Connection::Open() {
  const std::lock_guard lock(opening_);
  if (!channels_) channels_ = std::make_unique<Channels>(options_, cancelled_.get_token());
  return *channels_;
}

const v1::Limits& Connection::limits() {
  const v1::Limits& limits = info().limits();
  if (limits.max_batch_masks() == 0) throw std::runtime_error("the server states no limits");
  return limits;
}

const v1::GetServerInfoResponse& Connection::info() {
  const std::lock_guard lock(asking_info_);
  if (!info_) info_ = Call<v1::GetServerInfoResponse>("GetServerInfo", v1::GetServerInfoRequest());
  return *info_;
}

void Connection::Invoke(std::string_view service, std::string_view method,
                        const MessageLite& request, Seconds time_limit, MessageLite& response,
                        const OnReply& on_reply) {
  if (options_.timeout && *options_.timeout < time_limit)
    WarnTimeLimitCut(time_limit, *options_.timeout, "--timeout");
  const Seconds timeout =
      options_.timeout.value_or(kDefaultTimeout + std::max(time_limit, least_time_limit_));
  Open().Call(fmt::format("/{}/{}", service, method), request, timeout, response, on_reply);
}

void Connection::WatchPosition(
    v1::AnalyzePositionRequest request,
    const std::function<void(const v1::AnalyzePositionResponse&)>& on_reply) {
  const Seconds time_limit = SecondsOf(request.time_limit());
  const Clock::time_point start = Clock::now();
  for (bool is_retry = false;;) {
    v1::AnalyzePositionResponse reply;
    std::optional<Clock::time_point> first_reply;
    try {
      Invoke(kService, "WatchPosition", request, SecondsOf(request.time_limit()), reply, [&] {
        first_reply = first_reply.value_or(Clock::now());
        on_reply(reply);
      });
      return WarnIfCut(time_limit, reply);
    } catch (const Error& error) {
      // A stream that has begun is not retried, since it must go on with only the time that is
      // left.
      const Seconds left = time_limit - (Clock::now() - start);
      const bool has_broken_off = error.code() == ErrorCode::kUnavailable && first_reply &&
                                  !options_.local && !cancelled_.stop_requested();
      const bool ran_for_a_while =
          first_reply && Clock::now() - *first_reply > std::chrono::seconds(1);
      if (!has_broken_off || (std::exchange(is_retry, true) && !ran_for_a_while)) throw;
      SetDuration(std::max(left, Seconds(0)), *request.mutable_time_limit());
    }
  }
}

void Connection::Close() {
  const std::lock_guard lock(opening_);
  channels_.reset();
}

void Connection::WarnTimeLimitCut(Seconds time_limit, Seconds cut_to, std::string_view cause) {
  std::call_once(noted_cut_, [&] {
    Note(fmt::format("{} cuts the time limit of {:g}s to {:g}s", cause, time_limit.count(),
                     cut_to.count()));
  });
}

}  // namespace pegbox::client
