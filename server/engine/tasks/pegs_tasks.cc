#include "server/engine/tasks/pegs_tasks.h"

#include <memory>
#include <utility>

#include "server/engine/tasks/resource_request.h"

namespace pegbox::engine {

Task PegsTask(Engine& engine, PegsWork work,
              std::function<std::string(const PegsWork&, pegs::Solver&)> solve) {
  constexpr size_t kReplyBytesPerBoard = 6;
  const auto held = std::make_shared<const PegsWork>(std::move(work));
  // The task below keeps the work alive for the planner.
  ResourceRequest request(engine, TableSpec(held->game), [&work = *held](size_t max_bytes) {
    pegs::Workload workload(work.game);
    for (const pegs::Board board : work.boards) workload.Add(board);
    return workload.CheapestPlan(max_bytes, work.time_limit.value_or(kForever));
  });
  const WorkClass work_class = request.Classify(held->boards.size());
  return {work_class, 2 * held->boards.size() * sizeof(pegs::Board),
          [=, request = std::move(request), solve = std::move(solve)](Job& job) mutable {
            const GrantedResources granted =
                request.AcquireWithin(held->time_limit, work_class, job);
            pegs::Solver solver(held->game,
                                {.table = granted.table.As<pegs::Table>(),
                                 .scratch_bytes = granted.scratch_bytes,
                                 .account = granted.scratch.get()},
                                job);
            return solve(*held, solver);
          },
          kReplyBytesPerBoard * held->boards.size()};
}

}  // namespace pegbox::engine
