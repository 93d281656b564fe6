#include "rpc/wire.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/wire_format_lite.h>

#include <array>
#include <string>

#include "base/error.h"

namespace pegbox::rpc {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using Wire = google::protobuf::internal::WireFormatLite;

// Nested messages, and bytes of packed small numbers. The largest legal request, 1,000 games on
// 10x10, has 222,000.
constexpr int kMaxElements = 250'000;

// A field on the way down from the request.
struct Place {
  const Place* parent;
  const FieldDescriptor* field;
  int index;

  // Such as "requests[2].moves[3]".
  std::string Path() const {
    return fmt::format("{}{}{}", parent != nullptr ? parent->Path() + "." : "", field->name(),
                       index >= 0 ? fmt::format("[{}]", index) : "");
  }
};

[[noreturn]] void Refuse(const Place* place, const Error& error) {
  throw place != nullptr ? error.At(place->Path()) : error;
}

Error Malformed(const Descriptor& type) {
  return InvalidArgument("the bytes are not a valid {}", type.full_name());
}

class Checker {
 public:
  explicit Checker(std::string_view bytes)
      : input_(reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size())) {}

  // The contract has no recursive message, so the depth is bounded.
  void CheckMessage(const Descriptor& type, const Place* place) {
    std::array<int, 16> seen{};  // For each of the type's fields.
    while (input_.BytesUntilLimit() > 0) {
      const uint32_t tag = input_.ReadTagNoLastTag();
      const int number = Wire::GetTagFieldNumber(tag);
      if (number == 0) Refuse(place, Malformed(type));
      const FieldDescriptor* field = type.FindFieldByNumber(number);
      if (field == nullptr) {
        Refuse(place, InvalidArgument("unknown field number {} in {}; this server may be older "
                                      "than the client",
                                      number, type.full_name()));
      }
      const bool indexed = field->is_repeated() && !field->is_packable();
      const Place inner{place, field, indexed ? seen.at(field->index())++ : -1};
      if (!CheckValue(tag, inner)) Refuse(&inner, Malformed(type));
    }
  }

 private:
  // False when the bytes are malformed.
  bool CheckValue(uint32_t tag, const Place& place) {
    const FieldDescriptor& field = *place.field;
    const auto type = static_cast<Wire::FieldType>(field.type());
    const Wire::WireType wire_type = Wire::GetTagWireType(tag);
    const bool packed = wire_type == Wire::WIRETYPE_LENGTH_DELIMITED && field.is_packable();
    // Protobuf would set a value of another type aside as an unknown field.
    if (!packed && wire_type != Wire::WireTypeForFieldType(type)) return false;

    if (wire_type == Wire::WIRETYPE_FIXED64) return input_.Skip(sizeof(uint64_t));
    uint64_t value = 0;
    if (!input_.ReadVarint64(&value)) return false;
    if (wire_type == Wire::WIRETYPE_VARINT) {
      if (type == Wire::TYPE_ENUM) CheckEnum(*field.enum_type(), static_cast<int>(value), place);
      return true;
    }

    if (value > static_cast<uint64_t>(input_.BytesUntilLimit())) return false;
    const auto length = static_cast<int>(value);
    if (type != Wire::TYPE_MESSAGE) {
      if (packed && type != Wire::TYPE_FIXED64) Count(length, place);
      return input_.Skip(length);
    }
    Count(1, place);
    const auto outer_limit = input_.PushLimit(length);
    CheckMessage(*field.message_type(), &place);
    input_.PopLimit(outer_limit);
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

  void Count(int elements, const Place& place) {
    elements_ += elements;
    if (elements_ <= kMaxElements) return;
    Refuse(&place, InvalidArgument("the request has over {} elements, which no legal request has",
                                   kMaxElements));
  }

  google::protobuf::io::CodedInputStream input_;
  int elements_ = 0;
};

}  // namespace

void ParseRequest(std::string_view bytes, google::protobuf::Message& request) {
  const Descriptor& type = *request.GetDescriptor();
  Checker(bytes).CheckMessage(type, nullptr);
  if (!request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw InvalidArgument("{} (a string must be UTF-8, and a packed list must be whole)",
                          Malformed(type).what());
  }
}

}  // namespace pegbox::rpc
