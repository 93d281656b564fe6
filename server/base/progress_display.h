// Shows how far a long piece of work has come, on standard error.
#pragma once

#include <optional>
#include <string>

#include "server/base/units.h"

namespace pegbox {

// On a terminal it redraws one line, with a bar and the time left.
class ProgressDisplay {
 public:
  enum class Mode {
    kHidden,
    kTerminalOnly,
    // Where there is no terminal, it prints a plain line each time that the stage changes.
    kTerminalOrLog,
  };

  explicit ProgressDisplay(Mode mode);
  // Takes the bar off the screen.
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  // `fraction` goes from 0 to 1, and may start anywhere.
  void Show(double fraction, const std::string& stage);
  // For work that has no known end: shows this line in the bar's place.
  void ShowLine(const std::string& line) const;
  // Erases the bar and prints a permanent line.
  void Note(const std::string& line) const;
  // Takes the bar off the screen until the next Show().
  void EraseBar() const;

 private:
  void DrawBar(double fraction);

  const bool is_terminal_;
  const bool logs_stages_;
  std::string stage_;
  Clock::time_point last_drawn_;
  // The time and the fraction of the first Show(), for estimating the time left.
  Clock::time_point start_;
  std::optional<double> start_fraction_;
};

}  // namespace pegbox
