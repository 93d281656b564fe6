// The RPC methods of SolverService, independent of any transport.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/engine/engine.h"

namespace pegbox::api {

inline constexpr std::string_view kServiceName = "pegbox.v1.SolverService";

class Method {
 public:
  // Parses and validates a request, and returns the classified task that produces the serialized
  // reply. Throws an Error if the request is refused.
  using Prepare = engine::Task (*)(engine::Engine& engine, std::string_view request);

  // Sends one message of a stream, before the task's own reply. One thread at a time may call it,
  // while the task runs.
  using SendUpdate = std::function<void(std::string message)>;
  using PrepareStream = engine::Task (*)(engine::Engine& engine, std::string_view request,
                                         SendUpdate send);

  // kBatch marks a method whose legal requests can be large: a batch, or a call that takes a file.
  enum class Kind { kSingle, kBatch };

  Method(std::string_view name, Prepare prepare, Kind kind = Kind::kSingle)
      : name_(name), prepare_(prepare), kind_(kind) {}
  // A method whose server streams its replies.
  static Method Stream(std::string_view name, PrepareStream prepare) {
    Method method(name, nullptr);
    method.prepare_stream_ = prepare;
    return method;
  }

  // Such as "ScoreBoard".
  std::string_view name() const { return name_; }
  // Such as "/pegbox.v1.SolverService/ScoreBoard".
  std::string Path() const;
  bool is_batch() const { return kind_ == Kind::kBatch; }
  bool is_stream() const { return prepare_stream_ != nullptr; }

  engine::Task PrepareTask(engine::Engine& engine, std::string_view request,
                           SendUpdate send) const {
    return is_stream() ? prepare_stream_(engine, request, std::move(send))
                       : prepare_(engine, request);
  }

 private:
  std::string_view name_;
  Prepare prepare_;
  PrepareStream prepare_stream_ = nullptr;
  Kind kind_;
};

// Every method. It joins the lists below, each of which is defined beside its handlers in calls/.
std::span<const Method> Methods();

std::vector<Method> PegsMethods();
std::vector<Method> PuzzleMethods();
std::vector<Method> PredictMethods();
std::vector<Method> EvaluateMethods();
std::vector<Method> EstimateMethods();
std::vector<Method> AnalyzeMethods();
std::vector<Method> TimedBoxesMethods();
std::vector<Method> ReadingMethods();
std::vector<Method> ServerMethods();

}  // namespace pegbox::api
