#include "client/cli/answers.h"
#include "client/cli/files.h"
#include "client/cli/messages.h"
#include "client/cli/output.h"
#include "client/pictures/pegs.h"
#include "server/base/text/clean.h"

namespace pegbox::client {
namespace {

using pegs::Board;
using pegs::Shape;

Board LoadBoard(const ScoreOptions& options, const PegsSetup& setup) {
  const Shape& shape = setup.game.shape();
  if (options.vacant) {
    return Naming("--vacant",
                  [&] { return shape.FullBoard().After({shape.CellNumbered(*options.vacant)}); });
  }
  if (options.file) {
    return NamingTheFile(*options.file, [&] { return shape.ParseBoard(ReadText(*options.file)); });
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

pegs::Game WithServersWeights(const PegsSetup& setup, Connection& connection) {
  const pegs::Game& game = setup.game;
  if (setup.weight_set.empty()) return game;
  const v1::GetServerInfoResponse info = connection.ServerInfo();
  for (const v1::WeightSet& set : info.weight_sets()) {
    if (set.name() != setup.weight_set) continue;
    const pegs::Weights weights({set.weights().data(), static_cast<size_t>(set.weights_size())});
    return {game.shape(), game.rules(), weights, game.goal()};
  }
  throw std::runtime_error("the server's replicas have different weight sets");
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

}  // namespace

void ShowScore(const PegsSetup& setup, Board board, const Display& display,
               const Context& context) {
  const Shape& shape = setup.game.shape();
  auto request = PegsRequest<v1::ScoreBoardRequest>(setup);
  request.set_board(shape.Format(board));
  if (setup.game.goal()) request.set_goal(shape.Format(*setup.game.goal()));
  request.set_with_solution(display.explain || display.svg);
  request.set_with_move_values(display.explain);
  const v1::ScoreBoardResponse reply = context.connection.Call(request);
  if (context.json) PrintJson(reply);
  if (context.json && !display.svg) return;

  const pegs::Game game = WithServersWeights(setup, context.connection);
  std::vector<pegs::Move> solution;
  for (const v1::PegMove& move : reply.solution()) solution.push_back(ToMove(move, shape));
  const std::vector<pictures::Step> steps = pictures::Steps(game, board, solution);
  if (!context.json) {
    Show(pictures::DrawBoard(game, board));
    if (!steps.empty()) Show(pictures::DrawSteps(shape, steps));
    PrintMoveValues(reply, shape);
    PrintLine("{}", Verdict(reply));
  }
  if (display.svg)
    WriteFile(*display.svg, pictures::SolutionSvg(game, board, steps, Verdict(reply)));
}

int Score(const ScoreOptions& options, const Context& context) {
  PegsSetup setup = LoadPegs(options.pegs);
  const Board board = LoadBoard(options, setup);
  const pegs::Game& game = setup.game;
  setup.game = {game.shape(), game.rules(), game.weights(), LoadGoal(options, game.shape())};
  ShowScore(setup, board, options.display, context);
  return kExitSuccess;
}

}  // namespace pegbox::client
