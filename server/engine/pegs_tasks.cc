#include "server/engine/pegs_tasks.h"

#include <memory>
#include <span>
#include <utility>

#include "server/engine/resource_request.h"

namespace pegbox::engine {
namespace {

// The task that calls `solve` with a solver for these boards. Both `game` and `boards` are parts of
// a question that `solve` keeps alive.
template <typename Answer, typename Solve>
Task<Answer> MakeTask(Engine& engine, const pegs::Game& game, std::span<const pegs::Board> boards,
                      Solve solve) {
  ResourceRequest need(engine, TableSpec(game), [&game, boards](size_t max_bytes) {
    pegs::Workload workload(game);
    for (const pegs::Board board : boards) workload.Add(board);
    return workload.CheapestPlan(max_bytes);
  });
  const WorkClass work_class = need.Classify(boards.size());
  return {work_class, 2 * boards.size_bytes(),
          [&game, work_class, need = std::move(need), solve = std::move(solve)](Job& job) mutable {
            const GrantedResources granted = need.Acquire(work_class, job);
            pegs::Solver solver(game,
                                {.table = static_cast<const pegs::Table*>(granted.table.get()),
                                 .scratch_bytes = granted.scratch_bytes},
                                job);
            return solve(solver);
          }};
}

BoardAnswer AnswerWith(const BoardQuestion& question, pegs::Solver& solver) {
  BoardAnswer answer{solver.Score(question.board)};
  if (question.with_solution) answer.solution = solver.Solution(question.board);
  if (question.with_move_values) answer.move_values = solver.MoveValues(question.board);
  return answer;
}

}  // namespace

std::optional<BoardAnswer> LookUp(Engine& engine, const BoardQuestion& question) {
  const void* const table = engine.FindWarmTable(TableSpec::KeyOf(question.game));
  if (table == nullptr) return std::nullopt;
  Worker worker;
  pegs::Solver solver(question.game, {.table = static_cast<const pegs::Table*>(table)}, worker);
  return AnswerWith(question, solver);
}

Task<BoardAnswer> ScoreBoard(Engine& engine, const BoardQuestion& question) {
  const auto held = std::make_shared<const BoardQuestion>(question);
  return MakeTask<BoardAnswer>(engine, held->game, {&held->board, 1},
                               [held](pegs::Solver& solver) { return AnswerWith(*held, solver); });
}

Task<std::vector<int>> ScoreBoards(Engine& engine, BoardsQuestion question) {
  const auto held = std::make_shared<const BoardsQuestion>(std::move(question));
  return MakeTask<std::vector<int>>(engine, held->game, held->boards, [held](pegs::Solver& solver) {
    std::vector<int> scores;
    scores.reserve(held->boards.size());
    for (const pegs::Board board : held->boards) scores.push_back(*solver.Score(board));
    return scores;
  });
}

}  // namespace pegbox::engine
