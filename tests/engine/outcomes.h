// How a piece of work ended.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <future>
#include <list>
#include <string>

#include "server/base/error.h"
#include "server/engine/scheduling/work_queue.h"

namespace pegbox {

// Matches a function that throws an Error with this code and this text in its message.
inline auto FailsWith(ErrorCode code, const std::string& text = "") {
  using ::testing::Property;
  return ::testing::Throws<Error>(
      AllOf(Property(&Error::code, code), Property(&Error::what, ::testing::HasSubstr(text))));
}

// Starts `work` on the queue. The future holds what it returns or throws.
template <typename Result>
std::future<Result> StartOn(engine::WorkQueue& queue, const engine::StopConditions& limits,
                            std::function<Result(engine::Job&)> work) {
  // The tasks outlive the test. Otherwise the queue's thread might free an exception that the test
  // has read, and ThreadSanitizer cannot see the reference count that makes that safe.
  static auto* const tasks = new std::list<std::packaged_task<Result(engine::Job&)>>;
  auto& task = tasks->emplace_back(std::move(work));
  std::future<Result> result = task.get_future();
  queue.Start(limits, std::ref(task));
  return result;
}

}  // namespace pegbox
