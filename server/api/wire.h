// Checks a request's bytes against the contract before they are parsed.
#pragma once

#include <string_view>
#include <vector>

namespace google::protobuf {
class Descriptor;
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace pegbox::api {

// What the check needs to know of a field. Asking the descriptors each time costs as much as the
// parse itself.
struct WireField {
  // Null for a number that the message does not use.
  const google::protobuf::FieldDescriptor* descriptor = nullptr;
  int type = 0;       // A FieldDescriptor::Type.
  int wire_type = 0;  // When it is not packed.
  bool packable = false;
  // For a message: its type, and its own fields by number.
  const google::protobuf::Descriptor* message_type = nullptr;
  std::vector<WireField> fields = {};
};

// Parses one type of request. Thread-safe.
class RequestParser {
 public:
  // The type must not be recursive.
  explicit RequestParser(const google::protobuf::Descriptor& type);

  // Overwrites `request`. Throws an Error of kInvalidArgument, placed at the field, also for
  // what Protobuf would let pass: an unknown field or enum value at any depth, and so many small
  // elements that the parsed request would dwarf its bytes.
  void Parse(std::string_view bytes, google::protobuf::Message& request) const;

 private:
  const google::protobuf::Descriptor& type_;
  std::vector<WireField> fields_;
};

}  // namespace pegbox::api
