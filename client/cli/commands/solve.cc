// `pegbox solve`: the classic peg puzzle, with hints, counts, and the jump that lost it.
#include <fmt/ranges.h>

#include <algorithm>

#include "client/cli/commands/command.h"
#include "client/cli/connection/messages.h"
#include "client/cli/files/files.h"
#include "client/cli/terminal/display.h"
#include "client/cli/terminal/output.h"
#include "client/pictures/pegs.h"
#include "server/base/files/output_file.h"
#include "server/base/text/clean.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using formats::CellLabels;
using pegs::Board;
using pegs::Move;
using text::Counted;
using Solved = v1::SolvePuzzleResponse;

constexpr char kSolveExamples[] = R"(Examples:
  pegbox solve --shape english33 --vacant d4 --finish d4 --fewest-moves
  pegbox solve --shape triangle15 --vacant 1 --count --hint
  pegbox solve --shape english33 --vacant d4 --played 'd2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5'
  pegbox solve --shape-file board.txt --lattice square --symbols 'Xo-' --svg solution.svg)";

struct SolveOptions {
  PegsInput pegs;
  BoardInput board;
  Text played;
  Text played_file;
  bool hint = false;
  bool count = false;
  bool fewest_moves = false;
  Seconds time_limit{10};
  DisplayOptions display;
};

void AddSolveOptions(CLI::App& app, SolveOptions& options) {
  AddBoardOptions(app, options.board);
  AddShapeOptions(app, options.pegs);
  AddGoalOptions(app, options.board);
  AddText(app, "--played", "MOVES", options.played,
          "Moves already made; if the puzzle is now unsolvable, say which move made it so");
  AddInputFile(app, "--played-file", "FILE", options.played_file,
               "Read the moves of --played from a file");
  app.add_flag("--hint", options.hint, "Say which jumps keep the puzzle solvable");
  app.add_flag("--count", options.count, "Count the solutions");
  app.add_flag(
      "--fewest-moves", options.fewest_moves,
      "Find the solution with the fewest moves; consecutive jumps by one peg are one move");
  AddTime(app, "--time-limit", options.time_limit, "How long to search");
  AddDisplayOptions(app, options.display, "Draw each step of the solution");
  app.get_option("--played")->excludes("--played-file");
}

// One puzzle, and the jumps that were played in it.
class Attempt {
 public:
  Attempt(const SolveOptions& options, Connection& connection)
      : options_(options),
        connection_(connection),
        setup_(LoadPuzzle(options.pegs, options.board)),
        boards_{LoadBoard(options.board, options.pegs.symbols, setup_, "solve")},
        labels_(options.board.labels()) {
    if (options.played) Naming("--played", [&] { Play(text::Clean(*options.played)); });
    if (options.played_file)
      NamingTheFile(*options.played_file, [&] { Play(ReadFoldedText(*options.played_file)); });
  }

  Solved Solve() const {
    auto request = RequestAfter(played_.size());
    request.set_with_jumps(options_.hint);
    request.set_with_solution_count(options_.count);
    request.set_with_fewest_moves(options_.fewest_moves);
    return connection_.Call<Solved>("SolvePuzzle", request);
  }

  void Print(const Solved& reply) const {
    const std::vector<Move> solution = SolutionIn(reply, shape());
    Show(pictures::DrawBoard(setup_.game, boards_.back(), labels_));
    if (options_.display.explain && !solution.empty())
      Show(pictures::DrawSteps(shape(), StepsOf(solution)));
    int number = 0;
    for (const std::string& move : WriteMoves(shape(), solution, labels_))
      PrintLine("{:>2}. {}", ++number, move);
    if (number > 0) Write("\n");
    PrintLine("{}", Verdict(reply));
    if (!reply.solvable()) return;
    if (options_.count) PrintCount(reply);
    PrintHints(reply);
  }

  std::string Svg(const Solved& reply) const {
    return SolutionSvg(setup_.game, boards_.back(), StepsOf(SolutionIn(reply, shape())),
                       Verdict(reply), labels_);
  }

  // For a last board that is lost. Once a puzzle is lost it stays so, which allows a binary search.
  std::string WhereItWasLost() const {
    if (played_.empty()) return "";
    size_t first_in_doubt = 0;
    size_t first_lost = played_.size();
    while (first_in_doubt < first_lost) {
      const size_t middle = (first_in_doubt + first_lost) / 2;
      const auto reply = connection_.Call<Solved>("SolvePuzzle", RequestAfter(middle));
      if (!reply.has_solvable()) {
        return fmt::format(
            "It was lost by jump {} at the latest. Time ran out on the boards before.", first_lost);
      }
      (reply.solvable() ? first_in_doubt : first_lost) = middle + (reply.solvable() ? 1 : 0);
    }
    if (first_lost == 0) return "It could not be won from the start.";
    const auto before = connection_.Call<Solved>("SolvePuzzle", RequestAfter(first_lost - 1));
    std::string verdict =
        fmt::format("It was lost at jump {}, {}.", first_lost, Written(played_[first_lost - 1]));
    if (before.solution().empty()) return verdict;
    return fmt::format("{} {} would have kept it solvable.", verdict,
                       Written(ToMove(before.solution(0), shape())));
  }

 private:
  const pegs::Shape& shape() const { return setup_.game.shape(); }

  void Play(const std::string& moves) {
    played_ = formats::ReadJumps(moves, shape(), boards_[0]);
    for (const Move jump : played_) boards_.push_back(boards_.back().After(jump));
    const auto is_named = [&](Move jump) {
      return text::Lower(moves).find(shape().NameOf(jump.to)) != std::string::npos;
    };
    if (!played_.empty() && is_named(played_[0])) labels_ = CellLabels::kNames;
  }

  v1::SolvePuzzleRequest RequestAfter(size_t jumps) const {
    auto request = ShapeRequest<v1::SolvePuzzleRequest>(setup_);
    request.set_board(shape().Format(boards_[jumps]));
    SetDuration(options_.time_limit, *request.mutable_time_limit());
    return request;
  }

  std::string Written(Move jump) const {
    return WriteMoves(shape(), std::span(&jump, 1), labels_)[0];
  }

  std::vector<pictures::Step> StepsOf(std::span<const Move> solution) const {
    return pictures::PuzzleSteps(shape(), boards_.back(), solution, labels_);
  }

  std::string Verdict(const Solved& reply) const {
    if (!reply.has_solvable())
      return "Time ran out before it was solved or disproved; give a longer --time-limit.";
    if (!reply.solvable()) {
      return setup_.game.goal() ? "It cannot be won: no sequence of jumps ends on the goal."
                                : "It cannot be won: no sequence of jumps leaves one peg.";
    }
    if (reply.solution().empty()) return "It is already won.";
    const std::string length =
        fmt::format("It can be won in {}, with {}.",
                    Counted(pegs::CountRuns(SolutionIn(reply, shape())), "move", "moves"),
                    Counted(reply.solution_size(), "jump", "jumps"));
    if (reply.has_fewest_moves()) return length + " No solution has fewer moves.";
    return options_.fewest_moves
               ? length + " That is the shortest found, and is not proven the fewest."
               : length;
  }

  static void PrintCount(const Solved& reply) {
    std::string count = reply.solution_count();
    if (count.empty()) return PrintLine("Time ran out before the solutions were counted.");
    for (auto end = std::ssize(count) - 3; end > 0; end -= 3)
      count.insert(count.begin() + end, ',');
    PrintLine("It has {} solution{}.", Printable(count), count == "1" ? "" : "s");
  }

  void PrintHints(const Solved& reply) const {
    const auto print = [&](std::string_view heading, std::optional<bool> solvable) {
      std::vector<std::string> jumps;
      for (const v1::JumpHint& hint : reply.jumps()) {
        const auto said = hint.has_solvable() ? std::optional(hint.solvable()) : std::nullopt;
        if (said == solvable) jumps.push_back(Written(ToMove(hint.move(), shape())));
      }
      if (!jumps.empty()) PrintLine("{}: {}", heading, fmt::join(jumps, " "));
    };
    print("Jumps that keep it solvable", true);
    print("Jumps that lose it", false);
    print("Jumps that were not proven in time", std::nullopt);
  }

  const SolveOptions& options_;
  Connection& connection_;
  const PegsSetup setup_;
  std::vector<Move> played_;
  std::vector<Board> boards_;  // The start, and one after each of those.
  CellLabels labels_;
};

int RunSolve(const SolveOptions& options, const Context& context) {
  CheckDisplay(options.display);
  const Attempt attempt(options, context.connection);
  const Solved reply = attempt.Solve();
  context.json ? PrintJson(reply) : attempt.Print(reply);
  if (reply.has_solvable() && !reply.solvable()) {
    const std::string verdict = attempt.WhereItWasLost();
    if (!verdict.empty()) context.json ? Note(verdict) : PrintLine("{}", verdict);
  }
  if (options.display.svg) WriteFile(*options.display.svg, attempt.Svg(reply));
  return reply.has_solvable() ? kExitSuccess : kExitFailure;
}

const CommandRegistration kSolve({12, "solve", "Solve a classic peg puzzle, with hints and counts",
                                  kSolveExamples},
                                 AddSolveOptions, RunSolve);

}  // namespace
}  // namespace pegbox::client
