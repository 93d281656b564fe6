#include "tests/load/crowd.h"

#include <utility>

namespace pegbox::load {

Crowd::Crowd(const std::string& address, int callers, Trial trial) : trial_(std::move(trial)) {
  for (int i = 0; i < callers; ++i) {
    callers_.emplace_back(
        [this, address](const std::stop_token& stop) { Repeat(stop, Connection(address)); });
  }
}

Crowd::Tally Crowd::Finish() {
  for (std::jthread& caller : callers_) caller.request_stop();
  callers_.clear();
  if (failure_) std::rethrow_exception(failure_);
  return {passed_, refused_};
}

void Crowd::Repeat(const std::stop_token& stop, const Connection& connection) {
  static std::atomic<uint64_t> next_seed = 1000;
  Random random(next_seed++);
  while (!stop.stop_requested() && !failed_) {
    try {
      trial_(connection, random);
      ++passed_;
    } catch (const Refused&) {
      ++refused_;
      std::this_thread::sleep_for(std::chrono::milliseconds(random.Between(10, 100)));
    } catch (const std::exception&) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }
}

}  // namespace pegbox::load
