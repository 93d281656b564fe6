// Checks a request's bytes against the contract before they are parsed.
#pragma once

#include <string_view>

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace pegbox::rpc {

// Fills an empty `request`. Throws an Error of kInvalidArgument, placed at the field, for what
// Protobuf would let pass: an unknown field or enum value at any depth, and so many small elements
// that the parsed request would dwarf its bytes.
void ParseRequest(std::string_view bytes, google::protobuf::Message& request);

}  // namespace pegbox::rpc
