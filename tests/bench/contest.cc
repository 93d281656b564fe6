// `pegbox --local contest` against the plain contest programs, from start to exit.
#include <fmt/core.h>

#include "tests/bench/bench.h"
#include "tests/reference/contest_files.h"
#include "tests/support/process.h"

namespace pegbox::bench {
namespace {

double TimeProgram(const testing::Command& command, std::string& output) {
  testing::Finished run;
  const double seconds = Seconds([&] { run = testing::RunProgram(command); });
  RequireAgreement(run.status == 0, run.err);
  output = std::move(run.out);
  return seconds;
}

void Compare(const std::string& problem, std::string_view size, const std::string& input,
             int rounds, double target) {
  const testing::Command plain = {{PEGBOX_PLAIN_CONTEST, problem}, input};
  const testing::Command product = {{testing::ProgramPath("pegbox"), "--local", "contest", problem},
                                    input};
  std::string expected;
  std::string found;
  const Times times = Interleave(
      rounds, [&] { return TimeProgram(plain, expected); },
      [&] { return TimeProgram(product, found); });
  RequireAgreement(found == expected, problem);
  Report(fmt::format("{}, {}", problem, size), "plain", times, target);
}

void Run(const Options& /*options*/) {
  Compare("sternhalma", "10,000 boards", plain::RandomSternhalma(10'000, 1), 15, 4);
  Compare("hdu4753", "1,000 cases", plain::RandomHdu4753(1'000, 12, 1), 15, 8);
  Compare("sternhalma", "1,000,000 boards", plain::RandomSternhalma(1'000'000, 1), 3, 0);
}

const Part kPart("3", "pegbox --local contest, the whole process", Run);

}  // namespace
}  // namespace pegbox::bench
