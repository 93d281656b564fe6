#include "server/http/json.h"

#include <absl/strings/escaping.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "pegbox/v1/solver_service.pb.h"
#include "server/api/request_parser.h"
#include "server/http/json_reader.h"

namespace pegbox::http {
namespace {

namespace protobuf = google::protobuf;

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

std::string ToJson(const protobuf::Descriptor& type, const std::string& bytes) {
  const std::string url = fmt::format("type.googleapis.com/{}", std::string(type.full_name()));
  std::string json;
  const auto status = protobuf::util::BinaryToJsonString(Resolver(), url, bytes, &json);
  if (!status.ok()) throw std::logic_error(status.ToString());
  return json;
}

}  // namespace

std::string RequestFromJson(const api::Method& method, std::string_view json) {
  const protobuf::Message& prototype = *protobuf::MessageFactory::generated_factory()->GetPrototype(
      DescriptorOf(method).input_type());
  api::RequestArena arena;
  protobuf::Message& request = *prototype.New(arena.get());
  ReadJson(json, request);
  return request.SerializeAsString();
}

std::string ReplyToJson(const api::Method& method, const std::string& reply) {
  return ToJson(*DescriptorOf(method).output_type(), reply);
}

std::string ErrorJson(std::string_view code, std::string_view message,
                      const std::optional<v1::Problem>& problem) {
  nlohmann::ordered_json error = {{"code", code}, {"message", message}};
  if (problem) {
    const std::string bytes = problem->SerializeAsString();
    std::string base64 = absl::Base64Escape(bytes);
    base64.erase(base64.find_last_not_of('=') + 1);  // The protocol has no padding.
    error["details"].push_back(
        {{"type", std::string(v1::Problem::descriptor()->full_name())},
         {"value", base64},
         {"debug", nlohmann::ordered_json::parse(ToJson(*v1::Problem::descriptor(), bytes))}});
  }
  return error.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace pegbox::http
