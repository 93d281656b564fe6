// Parses requests, and refuses what Protobuf alone would let pass.
#pragma once

#include <google/protobuf/arena.h>
#include <google/protobuf/message.h>

#include <memory>
#include <string_view>
#include <utility>

#include "server/engine/engine.h"

namespace pegbox::api {

// Parses one type of message. Thread-safe.
class RequestParser {
 public:
  // `prototype` is any message of the type, which must not contain itself.
  explicit RequestParser(const google::protobuf::Message& prototype);
  ~RequestParser();

  // Overwrites `request`. Throws an Error of kInvalidArgument, placed at the field, for bytes that
  // do not parse, for an unknown field or enum value at any depth, and for so many small elements
  // that the parsed request would dwarf its bytes.
  void Parse(std::string_view bytes, google::protobuf::Message& request) const;

  // Whether one message object can be reused for any number of small requests without its memory
  // growing large. A cleared message keeps its elements, and nested lists multiply them.
  bool MessageIsReusable() const;

  // The fields of a message type that need checking after parsing: messages, enums and lists.
  struct Schema;

 private:
  std::unique_ptr<const Schema> schema_;
};

// An arena that gives a large request's memory back to the system when it is destroyed. Otherwise
// each of the allocator's heaps would keep that much.
class RequestArena {
 public:
  ~RequestArena();
  google::protobuf::Arena* get() { return &arena_; }

 private:
  google::protobuf::Arena arena_;
};

// A Method::Prepare or PrepareStream that parses a Request, and hands it to `kHandle`. The task
// must keep nothing that points into the request.
template <typename Request, auto kHandle, typename... More>
engine::Task ParseAndHandle(engine::Engine& engine, std::string_view bytes, More... more) {
  static const RequestParser parser(Request::default_instance());
  // A thread parses small requests into a message that it keeps, and so allocates nothing.
  if (bytes.size() <= kKiB && parser.MessageIsReusable()) {
    thread_local Request reused;
    parser.Parse(bytes, reused);
    return kHandle(engine, reused, std::move(more)...);
  }
  RequestArena arena;
  Request& request = *Request::default_instance().New(arena.get());
  parser.Parse(bytes, request);
  return kHandle(engine, request, std::move(more)...);
}

}  // namespace pegbox::api
