#include "server/api/methods.h"

#include <fmt/core.h>

namespace pegbox::api {

std::string Method::Path() const { return fmt::format("/{}/{}", kServiceName, name_); }

std::span<const Method> Methods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all;
    for (const auto& some :
         {PegsMethods(), PuzzleMethods(), PredictMethods(), EvaluateMethods(), EstimateMethods(),
          AnalyzeMethods(), TimedBoxesMethods(), ReadingMethods(), ServerMethods()}) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  return methods;
}

}  // namespace pegbox::api
