// `pegbox score`: the best score of a peg board.
#include "client/cli/commands/score.h"
#include "client/cli/files.h"
#include "client/cli/messages.h"
#include "client/cli/output.h"
#include "client/cli/output_file.h"
#include "client/cli/weight_set.h"
#include "client/pictures/pegs.h"
#include "server/base/text/clean.h"
#include "server/base/text/scanner.h"

namespace pegbox::client {
namespace {

using pegs::Board;
using pegs::Shape;

constexpr char kScoreExamples[] = R"(Examples:
  pegbox score '.../..#./..##./..../...'
  pegbox score '###/####/#####/####/###' --weights weights.txt --explain
  pegbox score --shape triangle15 --rules jumps-only --vacant 1 --finish 13 --svg solution.svg
  pegbox score --shape-file cross.txt --lattice square --rules jumps-only)";

struct ScoreOptions {
  PegsInput pegs;
  std::vector<std::string> board;
  Text file;
  std::optional<int64_t> vacant;
  std::optional<int64_t> finish;
  Text goal;
  Display display;
};

// The number's range is checked later, by the shape.
void AddCell(OptionList& list, const std::string& name, std::optional<int64_t>& cell,
             const std::string& help) {
  const auto set = [=, &cell](const std::string& text) {
    cell = Naming(name, [&] { return text::ParseNumber(text, "a cell's number, from 1"); });
  };
  list.AddValue(name, "N", set, help);
}

void AddScoreOptions(OptionList& list, ScoreOptions& options) {
  list.AddWords("BOARD", options.board, "# (a peg) or . for each cell, in quotes");
  list.AddInputFile("--file", "FILE", options.file, "The board, from a file");
  AddCell(list, "--vacant", options.vacant, "A full board, but for this cell");
  AddPegsOptions(list, options.pegs);
  list.AddText("--rules", "RULES", options.pegs.rules,
               "free-removal (the default on the default shape) or jumps-only");
  AddCell(list, "--finish", options.finish, "End with one peg, on this cell");
  list.AddText("--goal", "BOARD", options.goal, "End on this board");
  AddDisplayOptions(list, options.display,
                    "Show a solution step by step, and each first move's score");
  list.Excludes("--vacant", "BOARD");
  list.Excludes("--vacant", "--file");
  list.Excludes("--file", "BOARD");
  list.Excludes("--goal", "--finish");
}

Board LoadBoard(const ScoreOptions& options, const PegsSetup& setup) {
  const Shape& shape = setup.game.shape();
  if (options.vacant) {
    return Naming("--vacant",
                  [&] { return shape.FullBoard().After({shape.CellNumbered(*options.vacant)}); });
  }
  if (options.file) {
    return NamingTheFile(*options.file,
                         [&] { return shape.ParseBoard(ReadFoldedText(*options.file)); });
  }
  if (!options.board.empty()) {
    std::string board;
    for (const std::string& part : options.board) board.append(part).append(" ");
    return Naming("board", [&] { return shape.ParseBoard(text::Clean(board)); });
  }
  if (!setup.drawing.empty()) return shape.ParseBoard(setup.drawing);
  throw InvalidArgument(
      "score needs a board, --file or --vacant. An unquoted # starts a shell comment, so put the "
      "board in quotes: pegbox score '{}'",
      shape.Format(shape.FullBoard()));
}

std::optional<Board> LoadGoal(const ScoreOptions& options, const Shape& shape) {
  if (options.finish) {
    return Naming("--finish", [&] { return Board{Bit(shape.CellNumbered(*options.finish))}; });
  }
  if (!options.goal) return std::nullopt;
  return Naming("--goal", [&] { return shape.ParseBoard(text::Clean(*options.goal)); });
}

std::string Verdict(const v1::ScoreBoardResponse& reply) {
  if (reply.goal_unreachable()) return "No sequence of moves ends on the goal.";
  return fmt::format("The best score is {}.", reply.score());
}

void PrintMoveValues(const v1::ScoreBoardResponse& reply, const Shape& shape) {
  if (reply.move_values().empty()) return;
  PrintLine("{:<18} Best score after it", "First move");
  for (const v1::PegMoveValue& value : reply.move_values()) {
    PrintLine("{:<18} {}", pictures::Describe(ToMove(value.move(), shape)), value.score());
  }
  Write("\n");
}

int RunScore(const ScoreOptions& options, const Context& context) {
  CheckDisplay(options.display);
  PegsSetup setup = LoadPegs(options.pegs);
  const Board board = LoadBoard(options, setup);
  const pegs::Game& game = setup.game;
  setup.game = {game.shape(), game.rules(), game.weights(), LoadGoal(options, game.shape())};
  ShowScore(setup, board, options.display, context);
  return kExitSuccess;
}

const CommandRegistration kScore({10, "score", "The best score of a peg board", kScoreExamples},
                                 AddScoreOptions, RunScore);

}  // namespace

void ShowScore(const PegsSetup& setup, Board board, const Display& display,
               const Context& context) {
  const Shape& shape = setup.game.shape();
  auto request = PegsRequest<v1::ScoreBoardRequest>(setup);
  request.set_board(shape.Format(board));
  if (setup.game.goal()) request.set_goal(shape.Format(*setup.game.goal()));
  request.set_with_solution(display.explain || display.svg);
  request.set_with_move_values(display.explain);
  const auto reply = context.connection.Call<v1::ScoreBoardResponse>("ScoreBoard", request);
  if (context.json) PrintJson(reply);
  if (context.json && !display.svg) return;

  const pegs::Game game = WithServersWeights(setup, context.connection).game;
  std::vector<pegs::Move> solution;
  for (const v1::PegMove& move : reply.solution()) solution.push_back(ToMove(move, shape));
  const std::vector<pictures::Step> steps = pictures::Steps(game, board, solution);
  if (!context.json) {
    Show(pictures::DrawBoard(game, board));
    if (!steps.empty()) Show(pictures::DrawSteps(shape, steps));
    PrintMoveValues(reply, shape);
    PrintLine("{}", Verdict(reply));
  }
  if (display.svg) {
    WriteFile(*display.svg, pictures::SolutionSvg(game, board, steps, Verdict(reply)));
  }
}

}  // namespace pegbox::client
