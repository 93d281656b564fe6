#include "tests/support/http_client.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

#include "tests/support/eventually.h"

namespace pegbox::testing {

std::string HttpCallHead(std::string_view method, std::string_view content_type) {
  return fmt::format(
      "POST /pegbox.v1.SolverService/{} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {}\r\n",
      method, content_type);
}

std::string HttpCall(std::string_view method, std::string_view body, std::string_view headers,
                     std::string_view content_type) {
  return fmt::format("{}{}Content-Length: {}\r\n\r\n{}", HttpCallHead(method, content_type),
                     headers, body.size(), body);
}

std::string HttpGet(std::string_view path, std::string_view headers) {
  return fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n{}\r\n", path, headers);
}

HttpClient::HttpClient(int port, bool has_tiny_window)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience = {kPatience.count(), 0};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  if (const int bytes = 1000; has_tiny_window) {
    setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
    setsockopt(socket_, IPPROTO_TCP, TCP_MAXSEG, &bytes, sizeof bytes);
  }
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    close(socket_);
    throw std::runtime_error(fmt::format("cannot connect to port {}", port));
  }
}

HttpClient::~HttpClient() { close(socket_); }

void HttpClient::Send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return;
    bytes.remove_prefix(sent);
  }
}

bool HttpClient::ReadMore() {
  std::array<char, 1 << 16> piece;
  const ssize_t size = recv(socket_, piece.data(), piece.size(), 0);
  if (size < 0 && errno == EAGAIN) throw std::runtime_error("gave up waiting for a response");
  if (size > 0) received_.append(piece.data(), size);
  return size > 0;
}

HttpResponse HttpClient::Receive(bool has_body) {
  while (received_.find("\r\n\r\n") == std::string::npos) {
    if (!ReadMore()) return {};
  }
  const std::string head = received_.substr(0, received_.find("\r\n\r\n") + 2);
  // HAProxy writes the name in lower case.
  constexpr std::string_view kLength = "ength: ";
  const size_t at = has_body ? head.find(kLength) : std::string::npos;
  const size_t length = at == std::string::npos ? 0 : std::stoul(head.substr(at + kLength.size()));
  const size_t end = head.size() + 2 + length;
  while (received_.size() < end) {
    if (!ReadMore()) return {};
  }
  HttpResponse response = {std::stoi(head.substr(head.find(' '))), head,
                           received_.substr(end - length, length)};
  received_.erase(0, end);
  return response;
}

std::string HttpClient::ReceiveChunk() {
  const auto await = [&](const auto& is_ready) {
    while (!is_ready()) {
      if (!ReadMore()) throw std::runtime_error("the connection ended inside a body");
    }
  };
  await([&] { return received_.find("\r\n") != std::string::npos; });
  const size_t start = received_.find("\r\n") + 2;
  const size_t size = std::stoul(received_, nullptr, 16);
  await([&] { return received_.size() >= start + size + 2; });
  std::string chunk = received_.substr(start, size);
  received_.erase(0, start + size + 2);
  return chunk;
}

}  // namespace pegbox::testing
