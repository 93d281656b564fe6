// Routes an HTTP request by its head, after checking its origin.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/api/methods.h"
#include "server/http/message.h"
#include "server/http/origin_policy.h"

namespace pegbox::http {

// Thread-safe.
class Router {
 public:
  // If `metrics` is set, the router serves only /metrics, with the text that the function returns.
  Router(OriginPolicy origin_policy, std::span<const StaticFile> files,
         std::function<std::string()> metrics);

  // The RPC method that the request calls or, if `method` is null, the complete response.
  struct Route {
    const api::Method* method = nullptr;
    Response response = {};
  };
  Route Find(const RequestHead& head) const;

  // Adds the headers that every response to this request needs.
  void Complete(const RequestHead& head, Response& response) const;

  // Turns /healthz to 503.
  void BeginStop() { stopping_ = true; }
  bool stopping() const { return stopping_; }

 private:
  struct File {
    std::string_view content;
    std::string content_type;
    std::string entity_tag;
  };

  std::optional<Response> CheckOrigin(const RequestHead& head) const;
  Route FindCall(const RequestHead& head) const;
  Response Get(const RequestHead& head) const;

  const OriginPolicy origin_policy_;
  const std::function<std::string()> metrics_;
  std::map<std::string, const api::Method*> methods_;
  std::map<std::string, File> files_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace pegbox::http
