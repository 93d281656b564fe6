#include "tests/bench/bench.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <stdexcept>
#include <vector>

#include "server/base/quote.h"
#include "server/base/vector_target.h"
#include "server/engine/scheduling/scheduler.h"

namespace pegbox::bench {
namespace {

struct Registered {
  std::string_view summary;
  void (*run)(const Options&);
};

std::map<std::string_view, Registered>& Parts() {
  static std::map<std::string_view, Registered> parts;
  return parts;
}

void PrintUsage(std::FILE* to) {
  fmt::print(to,
             "Usage: ./run bench [--peer PROGRAM] [--baseline DIR] [--long] PART...\n\n"
             "  --peer PROGRAM  a solver to compare the search with; see docs/performance.md\n"
             "  --baseline DIR  another build's bin folder, for the parts named baseline-*\n"
             "  --long          also run what takes minutes\n\n");
  for (const auto& [name, part] : Parts()) fmt::print(to, "  {:<18} {}\n", name, part.summary);
}

int Run(const std::vector<std::string_view>& arguments) {
  Options options;
  std::vector<std::string_view> names;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == "--help") {
      PrintUsage(stdout);
      return 0;
    }
    if (arguments[i] == "--long") {
      options.long_runs = true;
    } else if (arguments[i] == "--peer" && i + 1 < arguments.size()) {
      options.peer = arguments[++i];
    } else if (arguments[i] == "--baseline" && i + 1 < arguments.size()) {
      options.baseline = arguments[++i];
    } else if (Parts().contains(arguments[i])) {
      names.push_back(arguments[i]);
    } else {
      fmt::print(stderr, "bench: {} is neither an option nor a part\n", Quote(arguments[i]));
      PrintUsage(stderr);
      return 2;
    }
  }

  if (names.empty()) {
    PrintUsage(stderr);
    return 2;
  }
  fmt::print("Vector target: {}\n", VectorTargetInUse());
  for (const std::string_view name : names) {
    const Registered& part = Parts().at(name);
    fmt::print("\n{}: {}\n", name, part.summary);
    part.run(options);
  }
  return 0;
}

}  // namespace

std::string Options::BaselineProgram(std::string_view name) const {
  if (baseline.empty()) throw std::runtime_error("this part needs --baseline");
  return fmt::format("{}/{}", baseline, name);
}

Part::Part(const char* name, const char* summary, void (*run)(const Options&)) noexcept {
  Parts()[name] = {summary, run};
}

double Seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double SecondsOn(int threads, const std::function<void(Worker&)>& work) {
  engine::Scheduler scheduler(threads);
  return Seconds([&] {
    scheduler.Run({}, [&](engine::Job& job) {
      job.Checkpoint();
      work(job);
    });
  });
}

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

Times Interleave(int rounds, const std::function<double()>& baseline,
                 const std::function<double()>& product) {
  std::vector<double> baselines;
  std::vector<double> products;
  for (int round = 0; round < rounds; ++round) {
    baselines.push_back(baseline());
    products.push_back(product());
  }
  return {Median(baselines), Median(products)};
}

void Report(std::string_view work, std::string_view baseline_name, Times times, double target) {
  const double ratio = times.baseline / times.product;
  const std::string verdict =
      target == 0 ? "" : fmt::format("  target {}x: {}", target, ratio >= target ? "met" : "SHORT");
  Note(fmt::format("{:<34} {:>9}   {:<10} {:>9} {:>8.2f}x{}", work, FormatSeconds(times.product),
                   baseline_name, FormatSeconds(times.baseline), ratio, verdict));
}

void Note(std::string_view text) {
  fmt::print("   {}\n", text);
  std::fflush(stdout);
}

std::string FormatSeconds(double seconds) {
  if (seconds >= 100) return fmt::format("{:.0f} s", seconds);
  if (seconds >= 0.9995) return fmt::format("{:.3g} s", seconds);
  if (seconds >= 0.9995e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds >= 0.9995e-6) return fmt::format("{:.3g} us", seconds * 1e6);
  return fmt::format("{:.3g} ns", seconds * 1e9);
}

std::string Share(double share, int count) {
  if (count == 0) return "none of 0";
  const double pull = 1.96 * 1.96 / count;
  const double middle = (share + pull / 2) / (1 + pull);
  const double half = std::sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return fmt::format("{:.0f}% of {} ({:.0f}% to {:.0f}%)", 100 * share, count,
                     100 * (middle - half), 100 * (middle + half));
}

void RequireAgreement(bool agree, std::string_view what) {
  if (!agree) throw std::runtime_error(fmt::format("the answers differ: {}", what));
}

}  // namespace pegbox::bench

int main(int argc, char** argv) {
  try {
    return pegbox::bench::Run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
  }
}
