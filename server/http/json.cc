#include "server/http/json.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

#include "pegbox/v1/solver_service.pb.h"
#include "server/base/error.h"
#include "server/base/quote.h"

namespace pegbox::http {
namespace {

namespace protobuf = google::protobuf;

// The deepest legal request, a batch of games with starts, has six levels.
constexpr int kMaxDepth = 16;
// 4 MiB hold at most 530,000 in a legal request: edges, with their two dots.
constexpr int kMaxValues = 600'000;

// Protobuf's reader forgives what is not JSON, and takes memory for each level of a list however
// deep. This goes over the text first, and keeps nothing.
class JsonChecker final : public nlohmann::json::json_sax_t {
 public:
  // Protobuf would skip it, and so move every later answer of a batch up by one.
  bool null() override {
    if (is_list_[depth_]) throw InvalidArgument("the JSON has a null in a list");
    return Count();
  }
  bool boolean(bool /*value*/) override { return Count(); }
  bool number_integer(number_integer_t /*value*/) override { return Count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Count(); }
  bool string(string_t& /*value*/) override { return Count(); }
  bool binary(binary_t& /*value*/) override { return Count(); }
  bool key(string_t& /*name*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Enter(false); }
  bool end_object() override { return Leave(); }
  bool start_array(size_t /*size*/) override { return Count() && Enter(true); }
  bool end_array() override { return Leave(); }

  bool parse_error(size_t position, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    if (token.empty()) throw InvalidArgument("the JSON is cut short; an empty request is {{}}");
    throw InvalidArgument("the request is not JSON: see byte {}, at the end of {}", position,
                          Quote(token.substr(token.size() - std::min<size_t>(token.size(), 40))));
  }

 private:
  bool Count() {
    if (depth_ == 0) throw InvalidArgument("the request is not a JSON object");
    if (++values_ > kMaxValues) {
      throw InvalidArgument("the JSON has over {} values, which no legal request has", kMaxValues);
    }
    return true;
  }

  bool Enter(bool is_list) {
    if (++depth_ > kMaxDepth) {
      throw InvalidArgument("the JSON is over {} levels deep, which no legal request is",
                            kMaxDepth);
    }
    is_list_[depth_] = is_list;
    return Count();
  }

  bool Leave() {
    --depth_;
    return true;
  }

  int depth_ = 0;
  std::array<bool, kMaxDepth + 1> is_list_ = {};  // By depth.
  int values_ = 0;
};

const protobuf::MethodDescriptor& DescriptorOf(const api::Method& method) {
  const protobuf::ServiceDescriptor& service =
      *v1::GetServerInfoRequest::descriptor()->file()->service(0);
  return *service.FindMethodByName(std::string(method.name()));
}

protobuf::util::TypeResolver* Resolver() {
  static protobuf::util::TypeResolver* const resolver =
      protobuf::util::NewTypeResolverForDescriptorPool("type.googleapis.com",
                                                       protobuf::DescriptorPool::generated_pool());
  return resolver;
}

std::string TypeUrl(const protobuf::Descriptor& type) {
  return fmt::format("type.googleapis.com/{}", std::string(type.full_name()));
}

}  // namespace

std::string RequestFromJson(const api::Method& method, std::string_view json) {
  JsonChecker checker;
  nlohmann::json::sax_parse(json, &checker);
  const protobuf::Descriptor& type = *DescriptorOf(method).input_type();
  std::string bytes;
  const auto status = protobuf::util::JsonToBinaryString(Resolver(), TypeUrl(type),
                                                         {json.data(), json.size()}, &bytes);
  if (!status.ok()) {
    throw InvalidArgument("the JSON is not a valid {}: {}", std::string(type.full_name()),
                          Quote({status.message().data(), status.message().size()}, 200));
  }
  return bytes;
}

std::string ReplyToJson(const api::Method& method, const std::string& reply) {
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(
      Resolver(), TypeUrl(*DescriptorOf(method).output_type()), reply, &json);
  if (!status.ok()) throw std::logic_error(status.ToString());
  return json;
}

std::string ErrorJson(std::string_view code, std::string_view message) {
  return nlohmann::json{{"code", code}, {"message", message}}.dump(
      -1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace pegbox::http
