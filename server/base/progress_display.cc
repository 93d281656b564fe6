#include "server/base/progress_display.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

namespace pegbox {
namespace {

// Progress that cannot be shown is no reason to stop the work, so failures are ignored.
void Print(const std::string& text) { std::fputs(text.c_str(), stderr); }

size_t TerminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

ProgressDisplay::ProgressDisplay(Mode mode)
    : is_terminal_(mode != Mode::kHidden && isatty(STDERR_FILENO) != 0),
      logs_stages_(mode == Mode::kTerminalOrLog) {}

ProgressDisplay::~ProgressDisplay() { EraseBar(); }

void ProgressDisplay::Show(double fraction, const std::string& stage) {
  constexpr std::chrono::milliseconds kRedrawEvery{100};
  const Clock::time_point now = Clock::now();
  if (!start_fraction_) {
    start_ = now;
    start_fraction_ = fraction;
  }
  const bool is_new_stage = std::exchange(stage_, stage) != stage;
  if (!is_terminal_) {
    if (is_new_stage && logs_stages_)
      Note(fmt::format("{:3}% {}", static_cast<int>(100 * fraction), stage));
  } else if (is_new_stage || now - last_drawn_ >= kRedrawEvery) {
    last_drawn_ = now;
    DrawBar(fraction);
  }
}

void ProgressDisplay::Note(const std::string& line) const {
  EraseBar();
  Print(line + '\n');
}

void ProgressDisplay::DrawBar(double fraction) {
  constexpr int kBarWidth = 24;
  std::string line =
      fmt::format("[{:<{}}] {:3}% {}", std::string(static_cast<size_t>(kBarWidth * fraction), '#'),
                  kBarWidth, static_cast<int>(100 * fraction), stage_);
  // Less progress than this says too little about the pace.
  if (const double done = fraction - start_fraction_.value_or(0); done >= 0.02) {
    const std::chrono::duration<double> taken = last_drawn_ - start_;
    const auto left = static_cast<int>(taken.count() * (1 - fraction) / done);
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  ShowLine(line);
}

// A line that wraps cannot be redrawn.
void ProgressDisplay::ShowLine(const std::string& line) const {
  if (is_terminal_) Print(fmt::format("\r{}\033[K", line.substr(0, TerminalWidth() - 1)));
}

void ProgressDisplay::EraseBar() const {
  if (is_terminal_) Print("\r\033[K");
}

}  // namespace pegbox
