// The RPC methods of SolverService, independent of any transport.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/engine/engine.h"

namespace pegbox::api {

inline constexpr std::string_view kServiceName = "pegbox.v1.SolverService";

class Method {
 public:
  // Parses and validates a request, and returns the classified task that produces the serialized
  // reply. Throws an Error if the request is refused.
  using Prepare = engine::Task (*)(engine::Engine& engine, std::string_view request);

  // kBatch marks a method whose legal requests can be large: a batch, or a call that takes a file.
  enum class Kind { kSingle, kBatch };

  Method(std::string_view name, Prepare prepare, Kind kind = Kind::kSingle)
      : name_(name), prepare_(prepare), kind_(kind) {}

  // Such as "ScoreBoard".
  std::string_view name() const { return name_; }
  // Such as "/pegbox.v1.SolverService/ScoreBoard".
  std::string Path() const;
  bool is_batch() const { return kind_ == Kind::kBatch; }

  engine::Task PrepareTask(engine::Engine& engine, std::string_view request) const {
    return prepare_(engine, request);
  }

 private:
  std::string_view name_;
  Prepare prepare_;
  Kind kind_;
};

// Every method. It joins the lists below, each of which is defined beside its handlers in calls/.
std::span<const Method> Methods();

std::vector<Method> PegsMethods();
std::vector<Method> PuzzleMethods();
std::vector<Method> PredictMethods();
std::vector<Method> EvaluateMethods();
std::vector<Method> TimedBoxesMethods();
std::vector<Method> ReadingMethods();
std::vector<Method> ServerMethods();

}  // namespace pegbox::api
