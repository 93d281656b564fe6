#include "server/api/request_parser.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/wire_format_lite.h>
#include <malloc.h>

#include <algorithm>
#include <string>
#include <vector>

#include "server/api/limits.h"
#include "server/base/error.h"

namespace pegbox::api {

using google::protobuf::Descriptor;
using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;
using google::protobuf::io::CodedInputStream;

struct RequestParser::Schema {
  explicit Schema(const Message& prototype)
      : type(*prototype.GetDescriptor()), reflection(*prototype.GetReflection()) {
    for (int i = 0; i < type.field_count(); ++i) {
      const FieldDescriptor* const field = type.field(i);
      if (field->message_type() != nullptr) {
        const Message& inner = *reflection.GetMessageFactory()->GetPrototype(field->message_type());
        messages.emplace_back(field, Schema(inner));
      } else if (field->enum_type() != nullptr) {
        enums.push_back(field);
      }
      if (field->is_repeated()) lists.push_back(field);
    }
  }

  const Descriptor& type;
  const Reflection& reflection;
  std::vector<std::pair<const FieldDescriptor*, Schema>> messages;
  std::vector<const FieldDescriptor*> enums;
  std::vector<const FieldDescriptor*> lists;
};

namespace {

using Schema = RequestParser::Schema;

// Two bytes can parse into a hundred, so a large request is parsed and checked in pieces of about
// this size. Protobuf defines that to give the same message as parsing the bytes whole.
constexpr size_t kPieceBytes = 64 * kKiB;

// A field on the way down from the request.
struct Place {
  const Place* parent;
  const FieldDescriptor* field;
  int index = -1;  // In a list.

  // Such as "requests[2].moves[3]".
  std::string Path() const {
    return fmt::format("{}{}{}", parent != nullptr ? parent->Path() + "." : "",
                       std::string(field->name()), index >= 0 ? fmt::format("[{}]", index) : "");
  }
};

[[noreturn]] void Refuse(const Place* place, const Error& error) {
  throw place != nullptr ? error.InField(place->Path()) : error;
}

Error Malformed(const Descriptor& type) {
  return InvalidArgument("the bytes are not a valid {}", std::string(type.full_name()));
}

// Protobuf also sets a known field aside as unknown when its value has the wrong type.
[[noreturn]] void RefuseUnknownField(const Descriptor& type, int number, const Place* place) {
  if (const FieldDescriptor* const field = type.FindFieldByNumber(number)) {
    const Place inner{place, field};
    Refuse(&inner, Malformed(type));
  }
  Refuse(place,
         InvalidArgument("unknown field number {} in {}; this server may be older than the client",
                         number, std::string(type.full_name())));
}

void CheckEnumValue(int value, const Place& place) {
  const EnumDescriptor& type = *place.field->enum_type();
  if (type.FindValueByNumber(value) != nullptr) return;
  std::string known;
  for (int i = 1; i < type.value_count(); ++i) {
    known += (i > 1 ? " or " : "") + std::string(type.value(i)->name());
  }
  Refuse(&place, InvalidArgument("unknown enum value {} (expected {})", value, known));
}

// Whether a field takes no more memory parsed than it does on the wire.
bool ParsesToItsOwnSize(const FieldDescriptor* field) {
  if (field == nullptr) return false;
  const FieldDescriptor::Type type = field->type();
  return field->cpp_type() == FieldDescriptor::CPPTYPE_STRING ||
         type == FieldDescriptor::TYPE_FIXED64 || type == FieldDescriptor::TYPE_FIXED32 ||
         type == FieldDescriptor::TYPE_DOUBLE || type == FieldDescriptor::TYPE_FLOAT;
}

// Checks one request, again after each piece. It skips the elements of the request's own lists that
// it has seen, since a later piece can only add to those.
class Checker {
 public:
  void Check(const Message& message, const Schema& schema, const Place* place = nullptr) {
    const Reflection& reflection = schema.reflection;
    if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty()) {
      RefuseUnknownField(schema.type, unknown.field(0).number(), place);
    }
    for (const FieldDescriptor* const field : schema.lists) {
      if (field->is_packable() && ParsesToItsOwnSize(field)) continue;
      const Place list{place, field};
      elements_ += reflection.FieldSize(message, field) - FirstUnseen(list);
      if (elements_ > kMaxElements) Refuse(&list, TooManyElements());
    }
    for (const FieldDescriptor* const field : schema.enums) CheckEnums(message, {place, field});
    for (const auto& [field, inner] : schema.messages) {
      CheckMessages(message, inner, {place, field});
    }
  }

  // To be called on the request, before another piece is added to it.
  void MarkSeen(const Message& request, const Schema& schema) {
    seen_.resize(schema.type.field_count());
    for (const FieldDescriptor* const field : schema.lists) {
      seen_[field->index()] = schema.reflection.FieldSize(request, field);
    }
  }

 private:
  int FirstUnseen(const Place& list) const {
    return list.parent == nullptr && !seen_.empty() ? seen_[list.field->index()] : 0;
  }

  void CheckEnums(const Message& message, Place place) const {
    const Reflection& reflection = *message.GetReflection();
    if (!place.field->is_repeated()) {
      return CheckEnumValue(reflection.GetEnumValue(message, place.field), place);
    }
    const int size = reflection.FieldSize(message, place.field);
    for (place.index = FirstUnseen(place); place.index < size; ++place.index) {
      CheckEnumValue(reflection.GetRepeatedEnumValue(message, place.field, place.index), place);
    }
  }

  void CheckMessages(const Message& message, const Schema& inner, Place place) {
    const Reflection& reflection = *message.GetReflection();
    if (!place.field->is_repeated()) {
      if (!reflection.HasField(message, place.field)) return;
      return Check(reflection.GetMessage(message, place.field), inner, &place);
    }
    const int size = reflection.FieldSize(message, place.field);
    for (place.index = FirstUnseen(place); place.index < size; ++place.index) {
      Check(reflection.GetRepeatedMessage(message, place.field, place.index), inner, &place);
    }
  }

  size_t elements_ = 0;
  std::vector<int> seen_;  // By the index of a field of the request.
};

CodedInputStream StreamOf(std::string_view bytes) {
  return CodedInputStream(reinterpret_cast<const uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
}

// The first piece of a request: whole fields, of kPieceBytes together if there are that many.
std::string_view FirstPiece(std::string_view bytes, const Descriptor& type) {
  using google::protobuf::internal::WireFormatLite;
  if (bytes.size() <= kPieceBytes) return bytes;
  CodedInputStream stream = StreamOf(bytes);
  size_t end = 0;
  while (end < kPieceBytes) {
    const uint32_t tag = stream.ReadTag();
    if (!WireFormatLite::SkipField(&stream, tag)) throw Malformed(type);
    const size_t start = std::exchange(end, stream.CurrentPosition());
    if (end - start <= kMaxElements) continue;
    const int number = WireFormatLite::GetTagFieldNumber(tag);
    const Place place{nullptr, type.FindFieldByNumber(number)};
    const bool is_group =
        WireFormatLite::GetTagWireType(tag) == WireFormatLite::WIRETYPE_START_GROUP;
    if (place.field == nullptr || is_group) RefuseUnknownField(type, number, nullptr);
    if (!ParsesToItsOwnSize(place.field)) {
      Refuse(&place, InvalidArgument("takes over {} bytes, which it does in no legal request",
                                     kMaxElements));
    }
  }
  return bytes.substr(0, end);
}

}  // namespace

RequestArena::~RequestArena() {
  if (arena_.Reset() > 4 * kMiB) malloc_trim(0);
}

RequestParser::RequestParser(const Message& prototype)
    : schema_(std::make_unique<Schema>(prototype)) {}

RequestParser::~RequestParser() = default;

// A cleared message keeps every element that it ever had, and lists within lists multiply them.
bool RequestParser::MessageIsReusable() const {
  return std::ranges::none_of(schema_->messages, [](const auto& nested) {
    return nested.first->is_repeated() && !nested.second.lists.empty();
  });
}

void RequestParser::Parse(std::string_view bytes, Message& request) const {
  request.Clear();
  Checker checker;
  while (!bytes.empty()) {
    const std::string_view piece = FirstPiece(bytes, schema_->type);
    CodedInputStream stream = StreamOf(piece);
    if (!request.MergeFromCodedStream(&stream) || !stream.ConsumedEntireMessage()) {
      throw Malformed(schema_->type)
          .WithClause("they may be cut short, or hold a string that is not UTF-8");
    }
    checker.Check(request, *schema_);
    bytes.remove_prefix(piece.size());
    if (!bytes.empty()) checker.MarkSeen(request, *schema_);
  }
}

}  // namespace pegbox::api
