#include "server/http/json_reader.h"

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/duration.pb.h>
#include <google/protobuf/util/time_util.h>

#include <bitset>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "server/api/limits.h"
#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/base/text/decimal.h"
#include "server/base/text/scanner.h"

namespace pegbox::http {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// A JSON value that is not a list, an object or null. A number is kept as its text.
struct Scalar {
  enum class Type { kBoolean, kNumber, kString };
  Type type;
  std::string_view text;

  Error IsNot(std::string_view expected) const {
    return InvalidArgument("expected {}, but found {}", expected,
                           type == Type::kString ? Quote(text) : std::string(text.substr(0, 40)));
  }
};

// A whole number may be in quotes, and may be written as 2.0 or 1e3.
template <typename Integer>
Integer ToInteger(Scalar value) {
  const char* const end = value.text.data() + value.text.size();
  Integer integer = 0;
  const auto [rest, error] = std::from_chars(value.text.data(), end, integer);
  if (error == std::errc() && rest == end) return integer;
  constexpr double kLargestExact = 0x1p53;
  const std::optional<double> real = text::ParseWholeDecimal(value.text);
  if (real && std::abs(*real) < kLargestExact &&
      std::in_range<Integer>(static_cast<int64_t>(*real))) {
    return static_cast<Integer>(*real);
  }
  throw value.IsNot(fmt::format("a whole number from {} to {}", std::numeric_limits<Integer>::min(),
                                std::numeric_limits<Integer>::max()));
}

bool ToBoolean(Scalar value) {
  if (value.text != "true" && value.text != "false") throw value.IsNot("true or false");
  return value.text == "true";
}

// The request's parser refuses a number that names no value.
int ToEnum(Scalar value, const google::protobuf::EnumDescriptor& type) {
  if (text::ParseWholeDecimal(value.text)) return ToInteger<int32_t>(value);
  if (const auto* const named = type.FindValueByName(std::string(value.text)))
    return named->number();
  std::string names;
  for (int i = 1; i < type.value_count(); ++i) {
    names += fmt::format("{}{}", i > 1 ? " or " : "", std::string(type.value(i)->name()));
  }
  throw value.IsNot(names);
}

std::string ToString(Scalar value, const FieldDescriptor& field) {
  if (value.type != Scalar::Type::kString) throw value.IsNot("a string");
  if (field.type() != FieldDescriptor::TYPE_BYTES) return std::string(value.text);
  const absl::string_view base64(value.text.data(), value.text.size());
  std::string bytes;
  if (absl::Base64Unescape(base64, &bytes) || absl::WebSafeBase64Unescape(base64, &bytes))
    return bytes;
  throw value.IsNot("base64");
}

// Protobuf's parser of durations overflows on long numbers, so their length is checked first.
google::protobuf::Duration ToDuration(Scalar value) {
  constexpr size_t kMostDigits = 12;
  constexpr size_t kMostDecimals = 9;
  const size_t point = std::min(value.text.find('.'), value.text.size() - 1);
  google::protobuf::Duration duration;
  if (value.text.empty() || point > kMostDigits || value.text.size() > point + kMostDecimals + 2 ||
      !google::protobuf::util::TimeUtil::FromString(std::string(value.text), &duration)) {
    throw value.IsNot(R"(a time in seconds, such as "1.5s")");
  }
  return duration;
}

bool IsObject(const FieldDescriptor& field) {
  return field.message_type() != nullptr &&
         field.message_type() != google::protobuf::Duration::descriptor();
}

// Sets the field, or adds to it if it is a list.
void Store(Scalar value, const FieldDescriptor& field, Message& message) {
  const Reflection& reflection = *message.GetReflection();
  const auto store = [&]<typename Value>(
                         void (Reflection::*set)(Message*, const FieldDescriptor*, Value) const,
                         decltype(set) add, std::type_identity_t<Value> item) {
    (reflection.*(field.is_repeated() ? add : set))(&message, &field, std::move(item));
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return store(&Reflection::SetInt32, &Reflection::AddInt32, ToInteger<int32_t>(value));
    case FieldDescriptor::CPPTYPE_UINT32:
      return store(&Reflection::SetUInt32, &Reflection::AddUInt32, ToInteger<uint32_t>(value));
    case FieldDescriptor::CPPTYPE_UINT64:
      return store(&Reflection::SetUInt64, &Reflection::AddUInt64, ToInteger<uint64_t>(value));
    case FieldDescriptor::CPPTYPE_BOOL:
      return store(&Reflection::SetBool, &Reflection::AddBool, ToBoolean(value));
    case FieldDescriptor::CPPTYPE_ENUM:
      return store(&Reflection::SetEnumValue, &Reflection::AddEnumValue,
                   ToEnum(value, *field.enum_type()));
    case FieldDescriptor::CPPTYPE_STRING:
      return field.is_repeated() ? reflection.AddString(&message, &field, ToString(value, field))
                                 : reflection.SetString(&message, &field, ToString(value, field));
    case FieldDescriptor::CPPTYPE_MESSAGE:
      if (IsObject(field)) throw value.IsNot("an object");
      return reflection.MutableMessage(&message, &field)->CopyFrom(ToDuration(value));
    default:
      throw std::logic_error("no request had a field of this type");
  }
}

// Takes each piece of the text as nlohmann's parser finds it. It goes no deeper than the request's
// own type does.
class RequestBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit RequestBuilder(Message& request) : request_(request) {}

  // Such as "requests[2].moves[3]", for the value that is being read.
  std::string Place() const {
    std::string place;
    for (const Object& object : open_) {
      if (object.field == nullptr) break;
      place += fmt::format("{}{}", place.empty() ? "" : ".", std::string(object.field->name()));
      if (object.items) place += fmt::format("[{}]", std::max(*object.items - 1, 0));
    }
    return place;
  }

  bool null() override {
    if (open_.empty() || open_.back().items) return Value({Scalar::Type::kBoolean, "null"});
    return EndValue();  // The field keeps its default.
  }
  bool boolean(bool value) override {
    return Value({Scalar::Type::kBoolean, value ? "true" : "false"});
  }
  bool number_integer(number_integer_t value) override { return Number(fmt::format_int(value)); }
  bool number_unsigned(number_unsigned_t value) override { return Number(fmt::format_int(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return Value({Scalar::Type::kNumber, text});
  }
  bool string(string_t& value) override { return Value({Scalar::Type::kString, value}); }
  bool binary(binary_t& /*value*/) override { return false; }  // JSON has none.

  bool key(string_t& name) override {
    Object& object = open_.back();
    const google::protobuf::Descriptor& type = *object.message->GetDescriptor();
    object.field = type.FindFieldByCamelcaseName(name);
    if (object.field == nullptr) object.field = type.FindFieldByName(name);
    if (object.field == nullptr) {
      throw InvalidArgument("{} is not a field of {}", Quote(name), std::string(type.full_name()));
    }
    if (object.seen.test(object.field->index())) throw InvalidArgument("it is given twice");
    object.seen.set(object.field->index());
    return true;
  }

  bool start_object(size_t /*size*/) override {
    Message* message = &request_;
    if (!open_.empty()) {
      const Object& outer = BeginValue("an object");
      if (!IsObject(*outer.field)) throw InvalidArgument("it cannot be an object");
      const Reflection& reflection = *outer.message->GetReflection();
      message = outer.items ? reflection.AddMessage(outer.message, outer.field)
                            : reflection.MutableMessage(outer.message, outer.field);
    }
    open_.push_back({message});
    return true;
  }
  bool end_object() override {
    open_.pop_back();
    return open_.empty() || EndValue();
  }

  bool start_array(size_t /*size*/) override {
    if (open_.empty() || open_.back().items || !open_.back().field->is_repeated()) {
      BeginValue("a list");
      throw InvalidArgument("it cannot be a list");
    }
    open_.back().items = 0;
    return true;
  }
  bool end_array() override {
    open_.back().items.reset();
    return EndValue();
  }

  bool parse_error(size_t position, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    open_.clear();
    if (token.empty()) throw InvalidArgument("the JSON is cut short; an empty request is {{}}");
    throw InvalidArgument("the request is not JSON: see byte {}, at the end of {}", position,
                          Quote(token.substr(token.size() - std::min<size_t>(token.size(), 40))));
  }

 private:
  // A JSON object whose end has not come yet.
  struct Object {
    Message* message;
    std::bitset<64> seen = {};               // By the index of a field.
    const FieldDescriptor* field = nullptr;  // The one whose value is being read.
    std::optional<int> items = {};           // If that is a list, how many items have begun.
  };

  const Object& BeginValue(std::string_view found) {
    if (open_.empty()) throw InvalidArgument("the request is not a JSON object");
    Object& object = open_.back();
    if (object.field->is_repeated() && !object.items) {
      throw InvalidArgument("expected a list, but found {}", found);
    }
    if (object.items) ++*object.items;
    if (object.items && ++elements_ > api::kMaxElements) throw api::TooManyElements();
    return object;
  }

  bool EndValue() {
    if (!open_.back().items) open_.back().field = nullptr;
    return true;
  }

  bool Number(const fmt::format_int& digits) {
    return Value({Scalar::Type::kNumber, {digits.data(), digits.size()}});
  }

  bool Value(Scalar value) {
    const Object& object = BeginValue("a single value");
    Store(value, *object.field, *object.message);
    return EndValue();
  }

  Message& request_;
  std::vector<Object> open_;  // The outermost first.
  size_t elements_ = 0;
};

}  // namespace

void ReadJson(std::string_view json, Message& request) {
  RequestBuilder builder(request);
  try {
    nlohmann::json::sax_parse(json, &builder);
  } catch (const Error& error) {
    const std::string place = builder.Place();
    throw place.empty() ? error : error.InField(place);
  }
}

}  // namespace pegbox::http
