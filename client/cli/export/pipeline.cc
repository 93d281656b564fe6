#include "client/cli/export/pipeline.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace pegbox::client {
namespace {

// Finished batches wait for a slower one before them. These two bound their number and memory.
constexpr size_t kMostBatchesPerCall = 4;
constexpr size_t kMostWaitingBytes = size_t{64} << 20;

// Each row that is being solved takes about 200 bytes here.
constexpr size_t kMostRunningRows = 800'000;

struct Batch {
  uint64_t first;
  size_t count;
  bool is_done = false;
  Rows rows = {};
  std::exception_ptr failure = nullptr;
};

// Workers take batches from the rows that are left, and the caller's thread writes them.
class Pipeline {
 public:
  Pipeline(const ExportJob& job, const PipelinePlan& plan)
      : job_(job),
        plan_(plan),
        calls_at_once_(std::min<uint64_t>(plan.calls_at_once, plan.count)),
        batch_size_(plan.sizes.first) {}

  ~Pipeline() {
    std::unique_lock lock(mutex_);
    is_over_ = true;
    changed_.notify_all();
    if (running_ > 0 || !lone_attempts_.empty()) plan_.cancel();
  }

  UnsolvedCounts Run() {
    std::unique_lock lock(mutex_);
    while (workers_.size() < calls_at_once_) workers_.emplace_back([this] { Work(); });
    while (!window_.empty() || next_row_ < plan_.count) {
      changed_.wait(lock, [&] { return !window_.empty() && window_.front().is_done; });
      const Batch& front = window_.front();
      const bool ran_alone = workers_.size() == 1;
      if (front.failure && ran_alone) std::rethrow_exception(front.failure);
      if (front.failure || (!front.rows.late.empty() && !(ran_alone && front.count == 1))) {
        RepeatAlone(lock);
      } else {
        const Batch batch = TakeFront();
        lock.unlock();
        unsolved_.late += batch.rows.late.size();
        plan_.write(batch.rows.text, batch.count);
        lock.lock();
      }
    }
    return unsolved_;
  }

 private:
  Rows Solve(uint64_t first, size_t count) const {
    std::vector<uint64_t> indexes(count);
    for (uint64_t& index : indexes) index = plan_.index_of(first++);
    return job_.Solve(indexes);
  }

  void Work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return is_over_ || MayBeginBatch(); });
      if (is_over_) return;
      // A deque keeps its elements in place, and the writer leaves this one alone until it is done.
      Batch& batch = window_.emplace_back(Batch{next_row_, NextBatchSize()});
      next_row_ += batch.count;
      ++running_;
      running_rows_ += batch.count;
      lock.unlock();
      const auto start = std::chrono::steady_clock::now();
      try {
        batch.rows = Solve(batch.first, batch.count);
      } catch (...) {
        batch.failure = std::current_exception();
      }
      lock.lock();
      Adapt(batch, std::chrono::steady_clock::now() - start);
      if (!batch.failure) RegainCalls();
      --running_;
      running_rows_ -= batch.count;
      batch.is_done = true;
      waiting_bytes_ += batch.rows.text.size();
      changed_.notify_all();
    }
  }

  bool MayBeginBatch() const {
    const bool is_held_up = std::ranges::any_of(window_, [](const Batch& batch) {
      return batch.is_done && (batch.failure || !batch.rows.late.empty());
    });
    return !is_paused_ && !is_held_up && next_row_ < plan_.count && running_ < calls_at_once_ &&
           window_.size() < kMostBatchesPerCall * calls_at_once_ &&
           running_rows_ < kMostRunningRows && waiting_bytes_ < kMostWaitingBytes;
  }

  // The last batches shrink, so that the replicas finish together.
  size_t NextBatchSize() const {
    const uint64_t left = plan_.count - next_row_;
    const bool shrinks = plan_.replicas > 1 && plan_.sizes.first < plan_.sizes.most;
    const auto size =
        std::min<uint64_t>(batch_size_, shrinks ? 1 + left / (1 + calls_at_once_) : left);
    return std::min<uint64_t>(std::max<uint64_t>(size, plan_.sizes.least), left);
  }

  // Batches of a second or two keep the rows flowing, and make a call's own cost small.
  void Adapt(const Batch& batch, std::chrono::duration<double> taken) {
    if (plan_.sizes.first == plan_.sizes.most) return;
    if (!batch.rows.late.empty() || taken.count() > 3) {
      batch_size_ = std::clamp<size_t>(batch.count / 4, 1, batch_size_);
    } else if (taken.count() < 0.6) {
      batch_size_ = std::clamp(batch.count * 4, batch_size_, plan_.sizes.most);
    }
  }

  // As in TCP's congestion control, a failure halves the calls in flight, and a whole round of
  // successes adds one again.
  void RegainCalls() {
    if (calls_at_once_ >= workers_.size() || ++successes_ < calls_at_once_) return;
    successes_ = 0;
    ++calls_at_once_;
  }

  Batch TakeFront() {
    Batch batch = std::move(window_.front());
    window_.pop_front();
    waiting_bytes_ -= batch.rows.text.size();
    unsolved_.too_large += batch.rows.too_large;
    changed_.notify_all();
    return batch;
  }

  // Lets the calls in flight end, and then settles the first batch, and those after it up to one
  // that failed.
  void RepeatAlone(std::unique_lock<std::mutex>& lock) {
    is_paused_ = true;
    changed_.wait(lock, [&] { return running_ == 0; });
    if (Batch& front = window_.front(); front.failure) {
      // The cause may have been a full queue.
      calls_at_once_ = std::max<size_t>(calls_at_once_ / 2, plan_.replicas);
      successes_ = 0;
      front.rows = Solve(front.first, front.count);
      front.failure = nullptr;
      waiting_bytes_ += front.rows.text.size();
    }
    std::vector<Batch> batches;
    while (!window_.empty() && !window_.front().failure) batches.push_back(TakeFront());
    WriteWithLoneAttempts(batches);
    is_paused_ = false;
    changed_.notify_all();
  }

  void WriteWithLoneAttempts(const std::vector<Batch>& batches) {
    std::deque<uint64_t> untried;
    for (const Batch& batch : batches) {
      for (const Rows::TimedOutRow& late : batch.rows.late)
        untried.push_back(batch.first + late.index);
    }
    for (const Batch& batch : batches) {
      const std::string_view text = batch.rows.text;
      uint64_t row = 0;
      size_t written = 0;
      for (const auto& [index, begin, end] : batch.rows.late) {
        plan_.write(text.substr(written, begin - written), index - row);
        const Rows alone = NextLoneAttempt(untried);
        unsolved_.late += alone.late.size();
        plan_.write(alone.text, 1);
        row = index + 1;
        written = end;
      }
      plan_.write(text.substr(written), batch.count - row);
    }
  }

  // Keeps one attempt in flight for each replica.
  Rows NextLoneAttempt(std::deque<uint64_t>& untried) {
    for (; !untried.empty() && std::ssize(lone_attempts_) < plan_.replicas; untried.pop_front()) {
      lone_attempts_.push_back(std::async(
          std::launch::async, [this, index = untried.front()] { return Solve(index, 1); }));
    }
    std::future<Rows> oldest = std::move(lone_attempts_.front());
    lone_attempts_.pop_front();
    return oldest.get();
  }

  const ExportJob& job_;
  const PipelinePlan& plan_;
  UnsolvedCounts unsolved_;

  std::mutex mutex_;
  std::condition_variable changed_;
  size_t calls_at_once_;
  size_t successes_ = 0;  // Since `calls_at_once_` last changed.
  uint64_t next_row_ = 0;
  size_t batch_size_;
  std::deque<Batch> window_;  // Begun and not yet written, in order.
  size_t running_ = 0;
  size_t running_rows_ = 0;
  size_t waiting_bytes_ = 0;
  bool is_paused_ = false;
  bool is_over_ = false;

  // Last, so that they end before anything that they use.
  std::deque<std::future<Rows>> lone_attempts_;
  std::vector<std::jthread> workers_;
};

}  // namespace

UnsolvedCounts RunPipeline(const ExportJob& job, const PipelinePlan& plan) {
  return Pipeline(job, plan).Run();
}

}  // namespace pegbox::client
