// A call's messages in Protobuf's JSON form, to and from their bytes.
#pragma once

#include <string>
#include <string_view>

#include "server/api/methods.h"

namespace pegbox::http {

// Throws an Error of kInvalidArgument for what is not JSON, is deeper or has more values than any
// legal request, or has an unknown field or a value of the wrong type.
std::string RequestFromJson(const api::Method& method, std::string_view json);

std::string ReplyToJson(const api::Method& method, const std::string& reply);

// The body of an error in the Connect protocol.
std::string ErrorJson(std::string_view code, std::string_view message);

}  // namespace pegbox::http
