// Measures a server's rate of calls with nghttp2's h2load.
#pragma once

#include <sys/types.h>

#include <string>

namespace pegbox::load {

struct Traffic {
  int calls;
  int connections;
  int in_flight_each;
};

// One request to send again and again.
struct Barrage {
  std::string address;
  pid_t server;
  std::string path;
  std::string request;
  // The size of the right reply. h2load counts a refused call as a success, but a refusal carries
  // no message, so the bytes that came back show whether every call was answered.
  size_t reply_bytes;
  Traffic traffic;
  // Over HTTP/1.1 in the Connect protocol, and not over gRPC.
  bool is_json = false;
};

// All in seconds.
struct CallTimes {
  // The whole run's time on the clock, and of the server's CPU, over the number of calls.
  double wall_per_call;
  double cpu_per_call;
  double median_latency;
  double p99_latency;
};

// Throws unless every call is answered.
CallTimes RunH2load(const Barrage& barrage);

}  // namespace pegbox::load
