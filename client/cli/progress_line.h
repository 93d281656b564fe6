// A line on standard error that rewrites itself, only where someone is watching.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <string>

namespace pegbox::client {

class ProgressLine {
 public:
  explicit ProgressLine(bool wanted = true) : visible_(wanted && isatty(STDERR_FILENO) == 1) {}
  ~ProgressLine() { Clear(); }

  // `text` has at most 70 characters.
  void Show(const std::string& text) const { Draw(text.c_str()); }
  void Clear() const { Draw(""); }

 private:
  void Draw(const char* text) const {
    if (visible_) std::fprintf(stderr, "\r%-70s\r", text);
  }

  bool visible_;
};

}  // namespace pegbox::client
