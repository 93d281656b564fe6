#include "server/grpc/reply_batch.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>

namespace pegbox::rpc {
namespace {

void SetCork(int socket, int is_on) {
  setsockopt(socket, IPPROTO_TCP, TCP_CORK, &is_on, sizeof is_on);
}

}  // namespace

void ReplyBatch::Hold(int socket) {
  if (std::ranges::find(held_, socket) != held_.end()) return;
  SetCork(socket, 1);
  held_.push_back(socket);
}

void ReplyBatch::Send() {
  for (const int socket : held_) SetCork(socket, 0);
  held_.clear();
  replies_ = 0;
}

}  // namespace pegbox::rpc
