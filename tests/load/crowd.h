// Callers that keep a server busy.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "tests/load/connection.h"
#include "tests/load/requests.h"

namespace pegbox::load {

// Makes a call, and throws if the outcome is wrong.
using Trial = std::function<void(const Connection&, Random&)>;

// Each caller has a thread and a connection, and repeats its trial until Finish().
class Crowd {
 public:
  struct Tally {
    int64_t passed = 0;
    int64_t refused = 0;
  };

  Crowd(const std::string& address, int callers, Trial trial);

  // A trial has failed, and the callers are stopping.
  bool failed() const { return failed_; }
  // Waits for the calls in flight. Rethrows the first failure.
  Tally Finish();

 private:
  void Repeat(const std::stop_token& stop, const Connection& connection);

  const Trial trial_;
  std::atomic<int64_t> passed_ = 0;
  std::atomic<int64_t> refused_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;  // Written by whoever sets `failed_`.
  std::vector<std::jthread> callers_;
};

}  // namespace pegbox::load
