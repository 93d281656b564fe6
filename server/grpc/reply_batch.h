// Lets the replies to a burst of calls leave in few packets.
#pragma once

#include <vector>

namespace pegbox::rpc {

// gRPC writes each reply by itself, and a packet costs about a third of a warm call. So a thread
// that has more calls to answer holds its replies back in the kernel (TCP_CORK), and then sends
// them together. For one thread.
class ReplyBatch {
 public:
  // Counts a reply, and returns whether to hold it. The first of a batch is not held, so that a
  // lone call pays nothing.
  bool CountReply() { return replies_++ > 0; }
  // Corks the socket until Send(). If gRPC has closed the socket and its descriptor has been
  // reused, the new socket is corked for that moment instead, which does no harm.
  void Hold(int socket);
  void Send();

 private:
  int replies_ = 0;
  std::vector<int> held_;
};

}  // namespace pegbox::rpc
