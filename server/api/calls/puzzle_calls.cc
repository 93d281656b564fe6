// The calls about the classic peg puzzle.
#include <fmt/format.h>

#include "server/api/calls/pegs_messages.h"
#include "server/api/limits.h"
#include "server/api/methods.h"
#include "server/api/request_parser.h"
#include "server/engine/tasks/puzzle_tasks.h"
#include "server/games/pegs/puzzles/generate.h"
#include "server/games/pegs/puzzles/solve.h"

namespace pegbox::api {
namespace {

using engine::Engine;
using engine::Task;

constexpr Duration kDefaultPuzzleTime = std::chrono::seconds(1);
// What a jump takes as a message, and serialized.
constexpr size_t kMessageBytesPerJump = 64;
constexpr size_t kReplyBytesPerJump = 16;

template <typename Request>
pegs::Puzzle ReadPuzzle(const Request& request) {
  const std::optional<pegs::Shape> shape = ReadShapeIfAny(request);
  if (!shape)
    throw InvalidArgument("required, such as english33, unless there is a custom_shape")
        .InField("shape");
  return {*shape, ReadGoal(request, *shape)};
}

template <typename Message>
void WriteSolution(std::span<const pegs::Move> jumps, Message& message) {
  for (const pegs::Move jump : jumps) WriteMove(jump, 1, *message.add_solution());
}

std::string ReplyOf(const pegs::PuzzleAnswer& answer) {
  v1::SolvePuzzleResponse response;
  if (answer.can_win) response.set_solvable(*answer.can_win);
  WriteSolution(answer.solution, response);
  for (const auto& [jump, can_win] : answer.hints) {
    v1::JumpHint& hint = *response.add_jumps();
    WriteMove(jump, 1, *hint.mutable_move());
    if (can_win) hint.set_solvable(*can_win);
  }
  if (answer.fewest_moves) response.set_fewest_moves(*answer.fewest_moves);
  if (answer.solution_count) response.set_solution_count(fmt::format("{}", *answer.solution_count));
  return response.SerializeAsString();
}

Task SolvePuzzle(Engine& engine, const v1::SolvePuzzleRequest& request) {
  const pegs::Puzzle puzzle = ReadPuzzle(request);
  const pegs::Board board =
      ReadField("board", [&] { return puzzle.shape.ParseBoard(request.board()); });
  const pegs::PuzzleQuestion question = {.with_hints = request.with_jumps(),
                                         .with_fewest_moves = request.with_fewest_moves(),
                                         .with_solution_count = request.with_solution_count()};
  const std::optional<pegs::Game> game = puzzle.GameOf(board);
  const bool only_reads = !question.with_fewest_moves && !question.with_solution_count;
  const engine::PuzzleWork work = {
      .time_limit = ReadTimeLimit(request).value_or(kDefaultPuzzleTime),
      .read_from = only_reads ? game : std::nullopt,
      .needs_no_search = !game};
  return PuzzleTask(engine, work, [=](const pegs::PuzzleResources& resources) {
    return ReplyOf(pegs::SolvePuzzle(puzzle, board, question, resources));
  });
}

pegs::GenerateOptions ReadGenerateOptions(const v1::GeneratePuzzlesRequest& request) {
  if (request.pegs() == 0)
    throw InvalidArgument("required (how many each board has)").InField("pegs");
  if (request.count() > kMaxPuzzles) {
    throw InvalidArgument("{} is over {}; ask again with other seeds", request.count(), kMaxPuzzles)
        .InField("count");
  }
  return {.pegs = static_cast<int>(std::min<uint32_t>(request.pegs(), pegs::kMaxCells)),
          .count = std::max(1, static_cast<int>(request.count())),
          .most_solutions =
              request.max_solutions() == 0 ? pegs::kMaxSolutionCount : request.max_solutions(),
          .seed = request.seed()};
}

Task GeneratePuzzles(Engine& engine, const v1::GeneratePuzzlesRequest& request) {
  const pegs::Puzzle puzzle = ReadPuzzle(request);
  const pegs::GenerateOptions order = ReadGenerateOptions(request);
  const engine::PuzzleWork work = {
      .time_limit = ReadTimeLimit(request).value_or(kDefaultPuzzleTime),
      .bytes = kMessageBytesPerJump * order.count * order.pegs};
  Task task = PuzzleTask(engine, work, [=](const pegs::PuzzleResources& resources) {
    const auto [levels, exhausted] = pegs::GeneratePuzzles(puzzle, order, resources);
    v1::GeneratePuzzlesResponse response;
    for (const auto& [board, solution, stats] : levels) {
      v1::GeneratedPuzzle& message = *response.add_puzzles();
      message.set_board(puzzle.shape.Format(board));
      WriteSolution(solution, message);
      message.set_solution_count(fmt::format("{}", pegs::SolutionCount{stats.solutions}));
      message.set_random_win_chance(stats.chance);
    }
    response.set_exhausted(exhausted);
    return response.SerializeAsString();
  });
  task.reply_bytes = kReplyBytesPerJump * order.count * order.pegs;
  return task;
}

}  // namespace

std::vector<Method> PuzzleMethods() {
  return {{"SolvePuzzle", ParseAndHandle<v1::SolvePuzzleRequest, SolvePuzzle>},
          {"GeneratePuzzles", ParseAndHandle<v1::GeneratePuzzlesRequest, GeneratePuzzles>}};
}

}  // namespace pegbox::api
