// The benchmark's frame. Every figure is a ratio of two things measured in turn, by medians.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/worker.h"

namespace pegbox::bench {

struct Options {
  // The program that searches are compared with, or empty. See docs/performance.md.
  std::string peer;
  // The folder of another build's programs, or empty.
  std::string baseline;
  // Also run what takes minutes.
  bool long_runs = false;

  // The path of one of that build's programs. Throws if there is none.
  std::string BaselineProgram(std::string_view name) const;
};

// Defining one at namespace scope adds a part to the benchmark. Parts run in order of name. A part
// throws if an answer is wrong.
struct Part {
  Part(const char* name, const char* summary, void (*run)(const Options&)) noexcept;
};

// On the clock.
double Seconds(const std::function<void()>& work);

// The same for work that has this many threads, as a long call would.
double SecondsOn(int threads, const std::function<void(Worker&)>& work);

// In seconds.
struct Times {
  double baseline;
  double product;
};

double Median(std::vector<double> values);

// Runs the two in turn, and returns the median of the seconds that each reports.
Times Interleave(int rounds, const std::function<double()>& baseline,
                 const std::function<double()>& product);

// Prints a row: both times, their ratio, and whether that meets `target`. A target of 0 is none.
void Report(std::string_view work, std::string_view baseline_name, Times times, double target);

// Prints an indented line under the last row.
void Note(std::string_view text);

// Such as "1.25 ms".
std::string FormatSeconds(double seconds);

// Such as "90% of 176 (85% to 94%)", with Wilson's 95% interval.
std::string Share(double share, int count);

// Throws unless the two sides gave the same answer.
void RequireAgreement(bool agree, std::string_view what);

}  // namespace pegbox::bench
