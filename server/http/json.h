// A call's messages in Protobuf's JSON form, to and from their bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pegbox/v1/boxes.pb.h"
#include "server/api/methods.h"

namespace pegbox::http {

// Throws as ReadJson() does.
std::string RequestFromJson(const api::Method& method, std::string_view json);

std::string ReplyToJson(const api::Method& method, const std::string& reply);

// The body of an error in the Connect protocol.
std::string ErrorJson(std::string_view code, std::string_view message,
                      const std::optional<v1::Problem>& problem = std::nullopt);

}  // namespace pegbox::http
