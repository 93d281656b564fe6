#include "server/api/wire.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "server/base/error.h"

namespace pegbox::api {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using Wire = google::protobuf::internal::WireFormatLite;

// Nested messages, and bytes of packed small numbers. The largest legal request, 1,000 games on
// 10x10, has 222,000.
constexpr size_t kMaxElements = 250'000;

// A field on the way down from the request.
struct Place {
  const Place* parent;
  const FieldDescriptor* field;
  int index;

  // Such as "requests[2].moves[3]".
  std::string Path() const {
    const bool indexed = field->is_repeated() && !field->is_packable();
    return fmt::format("{}{}{}", parent != nullptr ? parent->Path() + "." : "", field->name(),
                       indexed ? fmt::format("[{}]", index) : "");
  }
};

[[noreturn]] void Refuse(const Place* place, const Error& error) {
  throw place != nullptr ? error.At(place->Path()) : error;
}

Error Malformed(const Descriptor& type) {
  return InvalidArgument("the bytes are not a valid {}", type.full_name());
}

std::vector<WireField> FieldsOf(const Descriptor& type) {
  std::vector<WireField> fields;
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor& field = *type.field(i);
    fields.resize(std::max<size_t>(fields.size(), field.number() + 1));
    fields[field.number()] = {
        &field,
        field.type(),
        Wire::WireTypeForFieldType(static_cast<Wire::FieldType>(field.type())),
        field.is_packable(),
        field.message_type(),
        field.message_type() != nullptr ? FieldsOf(*field.message_type())
                                        : std::vector<WireField>()};
  }
  return fields;
}

// These take from the front of `bytes`, and give nothing when there is too little.
std::optional<uint64_t> TakeVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

std::optional<std::string_view> Take(std::string_view& bytes, uint64_t length) {
  if (length > bytes.size()) return std::nullopt;
  const std::string_view taken = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return taken;
}

// Most of a game's bytes are dots: a tag and a value of one byte each, with nothing more to check.
std::string_view AfterSmallNumbers(std::string_view bytes, const std::vector<WireField>& fields) {
  for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
    const auto tag = static_cast<uint8_t>(bytes[0]);
    const size_t number = tag >> 3;
    const bool is_small_varint = ((tag & 0x87) | (bytes[1] & 0x80)) == Wire::WIRETYPE_VARINT;
    if (!is_small_varint || number >= fields.size() || fields[number].type != Wire::TYPE_UINT32)
      break;
  }
  return bytes;
}

class Checker {
 public:
  void CheckMessage(std::string_view bytes, const Descriptor& type,
                    const std::vector<WireField>& fields, const Place* place) {
    std::array<int, 16> seen{};  // By field number.
    while (!bytes.empty()) {
      const uint64_t tag = TakeVarint(bytes).value_or(0);
      const uint64_t number = tag >> 3;
      if (number == 0) Refuse(place, Malformed(type));
      if (number >= fields.size() || fields[number].descriptor == nullptr) {
        Refuse(place, InvalidArgument(
                          "unknown field number {} in {}; this server may be older than the client",
                          number, type.full_name()));
      }
      const Place inner{place, fields[number].descriptor, seen.at(number)++};
      if (!CheckValue(bytes, static_cast<int>(tag & 7), fields[number], inner)) {
        Refuse(&inner, Malformed(type));
      }
    }
  }

 private:
  // False when the bytes are malformed.
  bool CheckValue(std::string_view& bytes, int wire_type, const WireField& field,
                  const Place& place) {
    const bool packed = wire_type == Wire::WIRETYPE_LENGTH_DELIMITED && field.packable;
    // Protobuf would set a value of another type aside as an unknown field.
    if (!packed && wire_type != field.wire_type) return false;
    if (wire_type == Wire::WIRETYPE_FIXED64) return Take(bytes, sizeof(uint64_t)).has_value();

    const std::optional<uint64_t> number = TakeVarint(bytes);
    if (!number) return false;
    if (field.type == Wire::TYPE_ENUM) {
      CheckEnum(*field.descriptor->enum_type(), static_cast<int>(*number), place);
    }
    if (wire_type == Wire::WIRETYPE_VARINT) return true;

    const std::optional<std::string_view> contents = Take(bytes, *number);
    if (!contents) return false;
    if (packed && field.type != Wire::TYPE_FIXED64) Count(contents->size(), place);
    if (field.type == Wire::TYPE_MESSAGE) {
      Count(1, place);
      const std::string_view rest = AfterSmallNumbers(*contents, field.fields);
      if (!rest.empty()) CheckMessage(rest, *field.message_type, field.fields, &place);
    }
    return true;
  }

  static void CheckEnum(const EnumDescriptor& type, int value, const Place& place) {
    if (type.FindValueByNumber(value) != nullptr) return;
    std::string known;
    for (int i = 1; i < type.value_count(); ++i) {
      known += fmt::format("{}{}", i > 1 ? " or " : "", type.value(i)->name());
    }
    Refuse(&place, InvalidArgument("unknown enum value {} (expected {})", value, known));
  }

  void Count(size_t elements, const Place& place) {
    elements_ += elements;
    if (elements_ <= kMaxElements) return;
    Refuse(&place, InvalidArgument("the request has over {} elements, which no legal request has",
                                   kMaxElements));
  }

  size_t elements_ = 0;
};

}  // namespace

RequestParser::RequestParser(const Descriptor& type) : type_(type), fields_(FieldsOf(type)) {}

void RequestParser::Parse(std::string_view bytes, google::protobuf::Message& request) const {
  Checker().CheckMessage(bytes, type_, fields_, nullptr);
  if (!request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw InvalidArgument("{} (a string must be UTF-8, and a packed list must be whole)",
                          Malformed(type_).what());
  }
}

}  // namespace pegbox::api
