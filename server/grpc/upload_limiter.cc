#include "server/grpc/upload_limiter.h"

#include <utility>

#include "server/base/error.h"

namespace pegbox::rpc {

void UploadLimiter::Start(Upload& upload, bool is_batch) {
  std::unique_lock lock(mutex_);
  Group* group = is_batch ? &batches_ : &singles_;
  if (!is_batch && singles_.active.size() == singles_.permits) {
    const std::string peer = upload.Peer();
    group = &by_peer_.try_emplace(peer, Group{1, peer}).first->second;
  }
  if (group->active.size() < group->permits) {
    Activate(upload, *group);
    lock.unlock();
    return upload.BeginUpload();
  }
  if (group->waiting.size() == kMaxWaiting) {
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
  return upload.group_ != nullptr;
}

void UploadLimiter::End(Upload& upload) {
  std::unique_lock lock(mutex_);
  Upload* const next = upload.group_ != nullptr ? PassOnPermit(upload) : nullptr;
  lock.unlock();
  if (next != nullptr) next->BeginUpload();
}

void UploadLimiter::Activate(Upload& upload, Group& group) {
  group.active.push_back(&upload);
  upload.group_ = &group;
  upload.begun_ = Clock::now();
}

// Returns the upload that now has the permit, if one was waiting.
UploadLimiter::Upload* UploadLimiter::PassOnPermit(Upload& upload) {
  Group& group = *std::exchange(upload.group_, nullptr);
  std::erase(group.active, &upload);
  if (group.waiting.empty()) {
    if (&group != &batches_ && &group != &singles_) by_peer_.erase(by_peer_.find(group.peer));
    return nullptr;
  }
  Upload* const next = group.waiting.front();
  group.waiting.pop_front();
  --waiting_;
  Activate(*next, group);
  return next;
}

// A slow upload that another is waiting for, or null.
UploadLimiter::Upload* UploadLimiter::FindOverdue() {
  const Clock::time_point overdue = Clock::now() - patience_;
  const auto find_in = [&](const Group& group) -> Upload* {
    for (Upload* const upload : group.active) {
      if (!group.waiting.empty() && !upload->arrived_ && upload->begun_ <= overdue) return upload;
    }
    return nullptr;
  };
  for (const auto& [peer, group] : by_peer_) {
    if (Upload* const upload = find_in(group)) return upload;
  }
  return find_in(batches_);
}

void UploadLimiter::ExpirePermits(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_waiting_.wait(lock, stop, [this] { return waiting_ > 0; }) && !stop.stop_requested()) {
    if (Upload* const slow = FindOverdue()) {
      Upload* const next = PassOnPermit(*slow);
      lock.unlock();
      next->BeginUpload();
      lock.lock();
    } else {
      has_waiting_.wait_for(lock, stop, patience_ / 10, [] { return false; });
    }
  }
}

}  // namespace pegbox::rpc
