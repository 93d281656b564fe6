#include "server/grpc/upload_limiter.h"

#include <algorithm>
#include <utility>

#include "server/base/error.h"

namespace pegbox::rpc {

void UploadLimiter::Start(Upload& upload, bool is_batch) {
  std::unique_lock lock(mutex_);
  Group* group = is_batch ? &batches_ : &singles_;
  if (!is_batch && singles_.active.size() == singles_.permits) {
    const std::string peer = upload.Peer();
    group = &by_peer_.try_emplace(peer, Group{1, 2, peer}).first->second;
  }
  if (group->active.size() < group->permits) {
    Activate(upload, *group);
    lock.unlock();
    return upload.BeginUpload();
  }
  if (group->waiting.size() == kMaxWaitingPerGroup || waiting_ == kMaxWaiting) {
    throw Error(ErrorCode::kUnavailable, "too many requests are waiting; retry with backoff");
  }
  if (!expirer_.joinable()) {
    expirer_ = std::jthread([this](const std::stop_token& stop) { ExpirePermits(stop); });
  }
  group->waiting.push_back(&upload);
  if (waiting_++ == 0) has_waiting_.notify_one();
}

bool UploadLimiter::Arrived(Upload& upload) {
  const std::lock_guard lock(mutex_);
  upload.arrived_ = true;
  if (upload.group_ == nullptr) return false;
  if (std::ranges::count(upload.group_->active, &upload) > 0) return true;
  Leave(upload);  // It has no permit to pass on.
  return false;
}

void UploadLimiter::End(Upload& upload) {
  std::unique_lock lock(mutex_);
  Upload* const next = upload.group_ != nullptr ? Leave(upload) : nullptr;
  lock.unlock();
  if (next != nullptr) next->BeginUpload();
}

void UploadLimiter::Activate(Upload& upload, Group& group) {
  group.active.push_back(&upload);
  upload.group_ = &group;
  upload.begun_ = Clock::now();
}

// These three return the waiting upload that has been given a permit, if any.
UploadLimiter::Upload* UploadLimiter::Leave(Upload& upload) {
  Group& group = *std::exchange(upload.group_, nullptr);
  std::erase(group.active, &upload);
  std::erase(group.slow, &upload);
  Upload* const next = PassOnPermit(group);
  if (&group != &batches_ && &group != &singles_ && group.active.empty() && group.slow.empty()) {
    by_peer_.erase(by_peer_.find(group.peer));
  }
  return next;
}

UploadLimiter::Upload* UploadLimiter::PassOnPermit(Group& group) {
  if (group.waiting.empty() || group.active.size() == group.permits) return nullptr;
  Upload* const next = group.waiting.front();
  group.waiting.pop_front();
  --waiting_;
  Activate(*next, group);
  return next;
}

UploadLimiter::Upload* UploadLimiter::ReassignOverduePermit(Group& group) {
  const Clock::time_point now = Clock::now();
  const auto overdue = std::ranges::find_if(group.active, [&](const Upload* upload) {
    return !upload->arrived_ && now - upload->begun_ >= patience_;
  });
  if (group.waiting.empty() || overdue == group.active.end()) return nullptr;
  if (group.slow.size() == group.permits) {
    Upload& oldest = *group.slow.front();
    if (now - oldest.begun_ < group.patiences_to_abandon * patience_) return nullptr;
    group.slow.erase(group.slow.begin());
    oldest.group_ = nullptr;
    oldest.AbandonUpload();
  }
  group.slow.push_back(*overdue);
  group.active.erase(overdue);
  return PassOnPermit(group);
}

void UploadLimiter::ExpirePermits(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_waiting_.wait(lock, stop, [this] { return waiting_ > 0; }) && !stop.stop_requested()) {
    Upload* next = ReassignOverduePermit(batches_);
    for (auto own = by_peer_.begin(); next == nullptr && own != by_peer_.end(); ++own) {
      next = ReassignOverduePermit(own->second);
    }
    if (next == nullptr) {
      has_waiting_.wait_for(lock, stop, patience_ / 10, [] { return false; });
      continue;
    }
    lock.unlock();
    next->BeginUpload();
    lock.lock();
  }
}

}  // namespace pegbox::rpc
