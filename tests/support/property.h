// Runs a RapidCheck property inside a GoogleTest test, with the same cases every time.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace pegbox::testing {

// rc::check() takes its seed only from the environment.
template <typename Property>
void ExpectHolds(Property property, int cases = 200) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

// Any number from `least` to `most`, which shrinks towards `least`.
inline int Pick(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace pegbox::testing
