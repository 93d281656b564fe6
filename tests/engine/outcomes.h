// How a piece of work ended.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "server/base/error.h"

namespace pegbox {

// Matches a function that throws an Error with this code and this text in its message.
inline auto FailsWith(ErrorCode code, const std::string& text = "") {
  using ::testing::Property;
  return ::testing::Throws<Error>(
      AllOf(Property(&Error::code, code), Property(&Error::what, ::testing::HasSubstr(text))));
}

}  // namespace pegbox
