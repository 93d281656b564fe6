#include "server/http/router.h"

#include <fmt/chrono.h>

#include <ctime>
#include <functional>
#include <utility>

#include "server/base/error.h"
#include "server/base/quote.h"
#include "server/http/connect_call.h"

namespace pegbox::http {
namespace {

constexpr const char* kPlainText = "text/plain; charset=utf-8";

// The page loads its own files and calls its own server, and nothing else.
constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string ContentTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : kPlainText;
}

// Such as "Sun, 06 Nov 1994 08:49:37 GMT".
const std::string& CurrentDate() {
  thread_local std::time_t formatted = 0;
  thread_local std::string date;
  if (const std::time_t now = std::time(nullptr); std::exchange(formatted, now) != now) {
    date = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return date;
}

Response WrongMethod(const RequestHead& head, const char* allowed) {
  Response response = ErrorResponse(
      405, "unimplemented",
      fmt::format("{} takes {}, and not {}", Quote(head.path), allowed, Quote(head.method)));
  response.headers.emplace_back("Allow", allowed);
  return response;
}

// Answers a CORS preflight, which a browser sends before it lets a page from another origin make a
// call. The server ignores the headers that it does not know, so the page may send any.
Response AnswerPreflight(const RequestHead& head) {
  return {204,
          {{"Access-Control-Allow-Methods", "POST"},
           {"Access-Control-Allow-Headers",
            head.access_control_request_headers.value_or(
                "Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms")},
           {"Access-Control-Max-Age", "7200"}}};
}

}  // namespace

Router::Router(OriginPolicy origin_policy, std::span<const StaticFile> files,
               std::function<std::string()> metrics)
    : origin_policy_(std::move(origin_policy)), metrics_(std::move(metrics)) {
  for (const api::Method& method : api::Methods()) methods_[method.Path()] = &method;
  for (const auto& [name, content] : files) {
    files_[fmt::format("/{}", name == "index.html" ? "" : name)] = {
        content, ContentTypeOf(name),
        fmt::format("\"{:x}\"", std::hash<std::string_view>()(content))};
  }
}

Router::Route Router::Find(const RequestHead& head) const {
  if (metrics_) {
    if (head.path != "/metrics")
      return {nullptr, ErrorResponse(404, "unimplemented", "only /metrics is here")};
    return {nullptr,
            {200, {{"Content-Type", "text/plain; version=0.0.4; charset=utf-8"}}, metrics_()}};
  }
  if (std::optional<Response> refusal = CheckOrigin(head)) return {nullptr, std::move(*refusal)};
  static const std::string service = fmt::format("/{}/", api::kServiceName);
  return head.path.starts_with(service) ? FindCall(head) : Route{nullptr, Get(head)};
}

// A browser names the page's origin on every POST, whatever its content type. A client that names
// no origin or no host is not a browser.
std::optional<Response> Router::CheckOrigin(const RequestHead& head) const {
  if (head.host && !origin_policy_.AllowsHost(*head.host)) {
    return ErrorResponse(
        403, "permission_denied",
        fmt::format("this server does not answer to {}; its --http-host can allow that name",
                    Quote(*head.host)));
  }
  if (head.origin && !origin_policy_.IsSameOrigin(*head.origin, head.host.value_or("")) &&
      !origin_policy_.AllowsOrigin(*head.origin)) {
    return ErrorResponse(
        403, "permission_denied",
        fmt::format("pages from {} may not call this server; its --cors-origin can allow them",
                    Quote(*head.origin)));
  }
  return std::nullopt;
}

Router::Route Router::FindCall(const RequestHead& head) const {
  if (head.method == "OPTIONS" && head.origin) return {nullptr, AnswerPreflight(head)};
  const auto found = methods_.find(head.path);
  if (found == methods_.end()) {
    return {
        nullptr,
        ErrorResponse(501, "unimplemented",
                      fmt::format("there is no call {}; this server may be older than the client",
                                  Quote(head.path, 100)))};
  }
  if (head.method != "POST") return {nullptr, WrongMethod(head, "POST")};
  if (std::optional<Response> refusal = CheckContentHeaders(*found->second, head)) {
    return {nullptr, std::move(*refusal)};
  }
  return {found->second};
}

Response Router::Get(const RequestHead& head) const {
  const auto found = files_.find(head.path);
  if (found == files_.end() && head.path != "/healthz") {
    return ErrorResponse(404, "unimplemented",
                         head.path == "/" ? "this server was built without its page"
                                          : fmt::format("nothing is at {}", Quote(head.path)));
  }
  if (head.method != "GET" && head.method != "HEAD") return WrongMethod(head, "GET, HEAD");
  if (found == files_.end()) {
    const bool stopping = stopping_;
    return {stopping ? 503 : 200,
            {{"Content-Type", kPlainText}, {"Cache-Control", "no-store"}},
            stopping ? "NOT_SERVING\n" : "SERVING\n"};
  }
  const File& file = found->second;
  // A browser asks each time whether its copy is current, and so never mixes two releases' files.
  Response response{200,
                    {{"Content-Type", file.content_type},
                     {"Cache-Control", "no-cache"},
                     {"ETag", file.entity_tag},
                     {"Content-Security-Policy", kContentSecurityPolicy},
                     {"Referrer-Policy", "no-referrer"}}};
  if (head.if_none_match.value_or("").find(file.entity_tag) != std::string::npos) {
    response.status = 304;
  } else {
    response.file = file.content;
  }
  return response;
}

void Router::Complete(const RequestHead& head, Response& response) const {
  response.headers.emplace_back("Date", CurrentDate());
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (origin_policy_.origins.empty()) return;
  response.headers.emplace_back("Vary", "Origin");
  if (head.origin && origin_policy_.AllowsOrigin(*head.origin)) {
    response.headers.emplace_back("Access-Control-Allow-Origin", *head.origin);
  }
}

}  // namespace pegbox::http
