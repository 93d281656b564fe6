// Beast's parser, set to keep only what the server uses of a request.
#pragma once

#include <absl/strings/match.h>

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "server/base/units.h"
#include "server/http/message.h"

namespace pegbox::http {

inline constexpr uint32_t kMaxHeadBytes = 16 * kKiB;

// Beast's own request type would keep every header in an allocation of its own, and set aside the
// whole length that a body claims. This takes memory only for bytes that have come and are needed.
class RequestReader final : public boost::beast::http::basic_parser<true> {
 public:
  RequestReader() {
    header_limit(kMaxHeadBytes);
    // The connection checks the body as it grows, and can then name the call that it refuses.
    body_limit(std::numeric_limits<uint64_t>::max());
  }

  const RequestHead& head() const { return head_; }
  // The HTTP version: 10 for HTTP/1.0, or 11 for HTTP/1.1.
  int version() const { return version_; }
  // HTTP/1.1 needs exactly one Host header, and HTTP/1.0 at most one.
  bool has_valid_host() const { return has_valid_host_; }
  std::string& body() { return body_; }

 private:
  using Text = boost::beast::string_view;
  using Failure = boost::beast::error_code;
  using Field = boost::beast::http::field;

  void on_request_impl(boost::beast::http::verb /*verb*/, Text method, Text target, int version,
                       Failure& /*error*/) override {
    head_.method.assign(method.begin(), method.end());
    std::string_view path(target.data(), std::min(target.size(), target.find('?')));
    // A proxy may send the whole URL, whose host then counts instead of the header (RFC
    // 9112, 3.2.2).
    if (absl::StartsWithIgnoreCase({path.data(), path.size()}, "http://") ||
        absl::StartsWithIgnoreCase({path.data(), path.size()}, "https://")) {
      path.remove_prefix(path.find("//") + 2);
      target_host_ = path.substr(0, path.find('/'));
      path.remove_prefix(target_host_->size());
    }
    head_.path = path.empty() ? "/" : path;
    version_ = version;
  }

  void on_field_impl(Field /*field*/, Text name, Text value, Failure& error) override {
    static constexpr std::pair<const char*, std::optional<std::string> RequestHead::*> kKept[] = {
        {"Host", &RequestHead::host},
        {"Origin", &RequestHead::origin},
        {"Content-Type", &RequestHead::content_type},
        {"Content-Encoding", &RequestHead::content_encoding},
        {"Transfer-Encoding", &RequestHead::transfer_encoding},
        {"Expect", &RequestHead::expect},
        {"If-None-Match", &RequestHead::if_none_match},
        {"Connect-Protocol-Version", &RequestHead::connect_protocol_version},
        {"Connect-Timeout-Ms", &RequestHead::connect_timeout_ms},
        {"Connect-Content-Encoding", &RequestHead::connect_content_encoding},
        {"Access-Control-Request-Headers", &RequestHead::access_control_request_headers},
    };
    // Beast's own limit leaves out the lines that it has already handed over.
    field_bytes_ += name.size() + value.size() + std::string_view(": \r\n").size();
    if (field_bytes_ > kMaxHeadBytes) error = boost::beast::http::error::header_limit;
    if (error || has_head_) return;  // Trailers are ignored.
    for (const auto& [kept_name, member] : kKept) {
      if (!boost::beast::iequals(name, kept_name)) continue;
      std::optional<std::string>& kept = head_.*member;
      (kept ? kept->append(", ") : kept.emplace()).append(value.data(), value.size());
      return;
    }
  }

  void on_header_impl(Failure& /*error*/) override {
    has_head_ = true;
    // Repeated headers are joined with a comma, which no host's name has.
    has_valid_host_ = head_.host ? head_.host->find(',') == std::string::npos : version_ < 11;
    if (target_host_) head_.host = target_host_;
  }

  size_t on_body_impl(Text piece, Failure& /*error*/) override {
    body_.append(piece.data(), piece.size());
    return piece.size();
  }

  size_t on_chunk_body_impl(uint64_t /*left*/, Text piece, Failure& error) override {
    return on_body_impl(piece, error);
  }

  void on_response_impl(int /*status*/, Text /*reason*/, int /*version*/,
                        Failure& /*error*/) override {}
  void on_body_init_impl(const boost::optional<uint64_t>& /*length*/, Failure& /*error*/) override {
  }
  void on_chunk_header_impl(uint64_t /*size*/, Text /*extensions*/, Failure& /*error*/) override {}
  void on_finish_impl(Failure& /*error*/) override {}

  RequestHead head_;
  int version_ = 11;
  size_t field_bytes_ = 0;
  std::optional<std::string> target_host_;
  bool has_head_ = false;
  bool has_valid_host_ = false;
  std::string body_;
};

}  // namespace pegbox::http
