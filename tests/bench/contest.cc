// `pegbox --local contest` against the plain contest programs, and whole commands against another
// build, from start to exit.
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

void RunContest(const Options& /*options*/) {
  Compare("sternhalma", "10,000 boards", plain::RandomSternhalma(10'000, 1), 15, 4);
  Compare("hdu4753", "1,000 cases", plain::RandomHdu4753(1'000, 12, 1), 15, 8);
  Compare("sternhalma", "1,000,000 boards", plain::RandomSternhalma(1'000'000, 1), 7, 4);
}

void CompareWithBaseline(const Options& options, std::string_view name,
                         const std::vector<std::string>& arguments, const std::string& input,
                         int rounds) {
  const auto command = [&](const std::string& program) {
    testing::Command local = {{program, "--local"}, input};
    local.arguments.insert(local.arguments.end(), arguments.begin(), arguments.end());
    return local;
  };
  std::string expected;
  std::string found;
  const Times times = Interleave(
      rounds, [&] { return TimeProgram(command(options.BaselineProgram("pegbox")), expected); },
      [&] { return TimeProgram(command(testing::ProgramPath("pegbox")), found); });
  RequireAgreement(found == expected, name);
  Report(name, "baseline", times, 0);
}

void RunContestAgainstBaseline(const Options& options) {
  const auto contest = [&](std::string_view name, const std::string& problem,
                           const std::string& input, int rounds) {
    CompareWithBaseline(options, name, {"contest", problem}, input, rounds);
  };
  contest("sternhalma, 1 board", "sternhalma", plain::RandomSternhalma(1, 1), 101);
  contest("sternhalma, 10,000 boards", "sternhalma", plain::RandomSternhalma(10'000, 1), 51);
  contest("sternhalma, 1,000,000 boards", "sternhalma", plain::RandomSternhalma(1'000'000, 1), 7);
  contest("hdu4753, 1,000 cases", "hdu4753", plain::RandomHdu4753(1'000, 12, 1), 51);

  const auto exported = [&](std::string_view name, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"export", "--rules", "classic"});
    CompareWithBaseline(options, name, arguments, "", 7);
  };
  exported("export of every 2x3 position", {"--all", "--size", "2x3"});
  exported("the 3x4 table, for 2,000 positions",
           {"--size", "3x4", "--sample", "2000", "--undrawn", "30"});
  exported("8 searches of 5x5, 35 undrawn", {"--size", "5x5", "--sample", "8", "--undrawn", "35"});

  std::string weights;
  for (int cell = 0; cell < 33; ++cell) weights += fmt::format("{} ", 1 + cell * cell % 97);
  CompareWithBaseline(options, "a search of english33, 21 pegs",
                      {"score", "--shape", "english33", "--rules", "free-removal", "--weights", "-",
                       "--json", "#.#/.##/##.#.##/.##.##./#.###.#/##./#.#"},
                      weights, 7);
}

const Part kContestBaselinePart("baseline-commands",
                                "Whole commands with --local against another build",
                                RunContestAgainstBaseline);
const Part kContestPart("contest", "pegbox --local contest, the whole process", RunContest);

}  // namespace
}  // namespace pegbox::bench
