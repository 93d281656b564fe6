// `pegbox contest`: turns a contest's input into the judge's exact output.
#include <algorithm>
#include "client/cli/commands/predict.h"
#include "client/cli/commands/score.h"
#include "client/cli/files.h"
#include "client/cli/messages.h"
#include "client/cli/output.h"
#include "server/base/quote.h"
#include "server/base/text/clean.h"
#include "server/base/text/file.h"
#include "server/base/text/judge.h"
#include "server/games/boxes/formats/hdu4753.h"
#include "server/games/pegs/formats/sternhalma.h"

namespace pegbox::client {
namespace {

constexpr char kContestExamples[] = R"(Examples:
  pegbox --local contest sternhalma < 1.in > 1.ans
  pegbox --local contest hdu4753 2.in --strict
  pegbox --local contest hdu4753 2.in --case 7 --explain
  ./solution < 1.in | pegbox --local contest sternhalma 1.in --check -)";

struct ContestOptions {
  Text problem;
  Text file = "-";
  bool strict = false;
  std::optional<int64_t> only_case;
  Text check;
  Display display;
};

void AddContestOptions(OptionList& list, ContestOptions& options) {
  list.AddChoice("PROBLEM", {"sternhalma", "hdu4753"}, options.problem, "The problem");
  list.AddInputFile("FILE", "", options.file, "Its input (standard input)");
  list.AddFlag("--strict", options.strict, "Enforce the contest's own limits and layout");
  list.AddNumber("--case", options.only_case, 1, kMaxCount, "Only this case");
  list.AddInputFile("--check", "OUTPUT", options.check,
                    "Find and explain this output's first mistake");
  AddDisplayOptions(list, options.display, "With --case, show how the answer comes about");
  list.Require("PROBLEM");
  list.Excludes("--check", "--case");
}

// The two problems have the same members, so that one template runs either. Solve() gives a number
// for each of a range of cases, which Answer() turns into the judge's line.
struct Sternhalma {
  static constexpr auto kRead = formats::ReadSternhalma;

  size_t size() const { return file.boards.size(); }
  PegsSetup Setup() const {
    return {{pegs::Shape::Hex19(), pegs::Rules::kFreeRemoval, file.weights}};
  }

  void Solve(size_t first, size_t count, Connection& connection, std::vector<int>& values) const {
    auto request = PegsRequest<v1::BatchScoreBoardsRequest>(Setup());
    for (size_t i = first; i < first + count; ++i) request.add_boards(file.boards[i].pegs);
    const auto reply = connection.Call<v1::BatchScoreBoardsResponse>("BatchScoreBoards", request);
    CheckReplySize(reply.scores_size(), request.boards_size());
    values.insert(values.end(), reply.scores().begin(), reply.scores().end());
  }

  static std::string Answer(size_t /*index*/, int score) { return std::to_string(score); }

  void Explain(size_t index, const Display& display, const Context& context) const {
    ShowScore(Setup(), file.boards[index], display, context);
  }

  formats::SternhalmaFile file;
};

struct Hdu4753 {
  static constexpr auto kRead = formats::ReadHdu4753;

  size_t size() const { return file.cases.size(); }

  // Each value is the final lead of Tom, the problem's first player.
  void Solve(size_t first, size_t count, Connection& connection, std::vector<int>& values) const {
    const boxes::Game start = formats::HduStart();
    auto request = GridRequest<v1::EvaluatePositionsRequest>(start.grid(), start.rules());
    std::vector<boxes::Game> games(count, start);
    for (size_t i = 0; i < count; ++i) {
      for (const boxes::Edge edge : file.cases[first + i].moves()) games[i].Play(edge);
      request.add_positions(games[i].position().drawn.mask());
    }
    const auto reply = connection.Call<v1::EvaluatePositionsResponse>("EvaluatePositions", request);
    CheckReplySize(reply.margins_size(), request.positions_size());
    for (int i = 0; i < reply.margins_size(); ++i) {
      const boxes::Scores scores = games[i].FinalScores(reply.margins(i));
      values.push_back(scores.first - scores.second);
    }
  }

  static std::string Answer(size_t index, int lead) { return formats::HduAnswer(index, lead > 0); }

  void Explain(size_t index, const Display& display, const Context& context) const {
    formats::GameRecord record(formats::HduStart());
    for (const boxes::Edge edge : file.cases[index].moves()) record.Play(edge);
    ShowPrediction(record, display, context);
    if (!context.json) PrintLine("Tom is the first player, and Jerry the second.");
  }

  formats::HduFile file;
};

template <typename Problem>
Problem Load(const ContestOptions& options) {
  Problem problem = NamingTheFile(*options.file, [&] {
    if (!options.strict) return Problem{Problem::kRead(ReadFoldedText(*options.file))};
    const std::string bytes = text::ReadFile(*options.file);
    Problem read = {Problem::kRead(text::Clean(bytes))};
    CheckStrictly(read.file, bytes);
    return read;
  });
  if (!problem.file.warning.empty()) {
    Note(fmt::format("warning: {}: {}", FileName(*options.file), problem.file.warning));
  }
  return problem;
}

template <typename Problem>
std::vector<int> SolveAll(const Problem& problem, Connection& connection) {
  std::vector<int> values;
  values.reserve(problem.size());
  for (size_t first = 0; first < problem.size(); first += kMaxBatch) {
    problem.Solve(first, std::min(kMaxBatch, problem.size() - first), connection, values);
  }
  return values;
}

template <typename Problem>
void PrintAll(const Problem& problem, Connection& connection) {
  const std::vector<int> values = SolveAll(problem, connection);
  std::string lines;
  for (size_t index = 0; index < values.size(); ++index) {
    lines += Problem::Answer(index, values[index]);
    lines += '\n';
  }
  Write(lines);
}

template <typename Problem>
void PrintCase(const Problem& problem, const ContestOptions& options, const Context& context) {
  if (*options.only_case > static_cast<int64_t>(problem.size())) {
    throw InvalidArgument("--case is {}, but {} holds only {}", *options.only_case,
                          FileName(*options.file), problem.size());
  }
  const auto index = static_cast<size_t>(*options.only_case - 1);
  if (options.display.explain || options.display.svg || context.json) {
    problem.Explain(index, options.display, context);
  }
  if (context.json) return;
  std::vector<int> value;
  problem.Solve(index, 1, context.connection, value);
  PrintLine("{}", Problem::Answer(index, value[0]));
}

template <typename Problem>
int Check(const Problem& problem, const ContestOptions& options, const Context& context) {
  const std::string output =
      NamingTheFile(*options.check, [&] { return ReadFoldedText(*options.check); });
  const std::vector<int> values = SolveAll(problem, context.connection);
  const auto answer = [&](size_t index) { return Problem::Answer(index, values[index]); };
  const auto difference = text::FirstDifference(output, values.size(), answer);
  if (!difference) {
    PrintLine("The output is right in every case: {} of {}.", values.size(), values.size());
    return kExitSuccess;
  }
  const auto [index, line, found] = *difference;
  const std::string fault =
      found ? fmt::format("line {} of the output is {}", line, Quote(*found)) : "the output ends";
  if (index == values.size()) {
    PrintLine("The output is too long: {}, after the last case.", fault);
    return kExitFailure;
  }
  PrintLine("Case {} is wrong: the answer is \"{}\", but {}.\n", index + 1, answer(index), fault);
  problem.Explain(index, {.explain = true, .svg = options.display.svg}, context);
  return kExitFailure;
}

template <typename Problem>
int RunProblem(const ContestOptions& options, const Context& context) {
  const Problem problem = Load<Problem>(options);
  if (options.check) return Check(problem, options, context);
  options.only_case ? PrintCase(problem, options, context) : PrintAll(problem, context.connection);
  return kExitSuccess;
}

int RunContest(const ContestOptions& options, const Context& context) {
  CheckDisplay(options.display);
  if (context.json && !options.only_case) {
    throw InvalidArgument("contest prints the judge's own format; --json needs --case N");
  }
  if ((options.display.explain || options.display.svg) && !options.only_case && !options.check) {
    throw InvalidArgument("--explain and --svg show one case; choose it with --case N");
  }
  return options.problem == "sternhalma" ? RunProblem<Sternhalma>(options, context)
                                         : RunProblem<Hdu4753>(options, context);
}

const CommandRegistration kContest({30, "contest", "A contest's input to the judge's exact output",
                                    kContestExamples},
                                   AddContestOptions, RunContest);

}  // namespace
}  // namespace pegbox::client
