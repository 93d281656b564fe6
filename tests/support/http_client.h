// A bare HTTP connection on loopback, which sends whatever bytes a test gives it.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::testing {

struct HttpResponse {
  // 0 if the server closed the connection instead.
  int status = 0;
  // The status line and the headers, each with its line end.
  std::string head;
  std::string body;
};

// A whole POST to such as "ScoreBoard". Each of `headers` ends in "\r\n".
std::string HttpCall(std::string_view method, std::string_view body, std::string_view headers = "",
                     std::string_view content_type = "application/json");
// Its head alone, without a length or the blank line.
std::string HttpCallHead(std::string_view method,
                         std::string_view content_type = "application/json");
std::string HttpGet(std::string_view path, std::string_view headers = "");

// Throws std::runtime_error if it cannot connect, or if a response takes longer than kPatience.
class HttpClient {
 public:
  // With a tiny window, the kernel takes little of a response off the server's hands.
  explicit HttpClient(int port, bool has_tiny_window = false);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  // Stops early if the server has closed the connection.
  void Send(std::string_view bytes) const;
  HttpResponse Receive(bool has_body = true);
  // The next chunk of a chunked body. The last one is empty.
  std::string ReceiveChunk();

  HttpResponse Ask(std::string_view request) {
    Send(request);
    return Receive();
  }

 private:
  bool ReadMore();

  const int socket_;
  std::string received_;
};

}  // namespace pegbox::testing
