// The calls of SolverService.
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
  // Parses and checks a request, and sorts its work into a task whose result is the serialized
  // reply. Throws an Error if the request is refused.
  using Prepare = engine::Task (*)(engine::Engine& engine, std::string_view request);

  // Only a batch, or a call that takes a file, has legal requests that are large.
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

// Every call: the lists below, each of which stands beside its calls' conversions.
std::span<const Method> Methods();

std::vector<Method> PegsMethods();
std::vector<Method> PuzzleMethods();
std::vector<Method> PredictMethods();
std::vector<Method> EvaluateMethods();
std::vector<Method> TimedBoxesMethods();
std::vector<Method> ReadingMethods();
std::vector<Method> ServerMethods();

}  // namespace pegbox::api
