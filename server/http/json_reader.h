// Reads a request in Protobuf's JSON form: https://protobuf.dev/programming-guides/json/
//
// Protobuf's own reader would do, but in Debian's version it silently flattens a list of lists,
// skips a null in a list, and joins the lists of a repeated key. Each of those shifts the answers.
#pragma once

#include <google/protobuf/message.h>

#include <string_view>

namespace pegbox::http {

// Fills `request`, which is empty. Throws an Error of kInvalidArgument, placed at the field, for
// what is not JSON, an unknown or repeated key, a value of the wrong type or range, or more
// elements than any legal request has.
void ReadJson(std::string_view json, google::protobuf::Message& request);

}  // namespace pegbox::http
