#include "server/engine/boxes_tasks.h"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <utility>

#include "server/engine/resource_request.h"

namespace pegbox::engine {
namespace {

// The positions of one call that share a grid and a rule, and so a solver.
class Positions {
 public:
  // `undrawn` has each position's count of undrawn edges.
  Positions(Engine& engine, const boxes::Grid& grid, boxes::Rules rules,
            std::vector<uint8_t> undrawn)
      : engine_(&engine),
        most_undrawn_(undrawn.empty() ? 0 : *std::max_element(undrawn.begin(), undrawn.end())),
        request_(engine, TableSpec(grid, rules),
                 [grid, rules, undrawn = std::move(undrawn)](size_t max_bytes) {
                   boxes::Workload workload(grid, rules);
                   for (const int count : undrawn) workload.Add(count);
                   return workload.CheapestPlan(max_bytes);
                 }) {}

  Positions(Engine& engine, const boxes::Position& position)
      : Positions(engine, position.grid, position.rules,
                  {static_cast<uint8_t>(position.UndrawnCount())}) {}

  const ResourceRequest& need() const { return request_; }

  // Returns what `solve` makes with a solver for the positions. Call it once.
  template <typename Solve>
  auto With(WorkClass work_class, std::optional<Duration> time_limit, Job& job, Solve solve) {
    // Even a crowd of openings that has only just arrived then gives way to a middle game. Work
    // with a time limit makes good use of its first turn, whatever the position.
    if (!time_limit) job.Handicap(std::max(0, most_undrawn_ - kMiddleGame) * kHandicap);
    const GrantedResources granted = time_limit ? AcquireWithin(*time_limit, work_class, job)
                                                : request_.Acquire(work_class, job);
    boxes::Solver solver({.table = static_cast<const boxes::Table*>(granted.table.get()),
                          .transpositions = &engine_->transpositions(),
                          .scratch_bytes = granted.scratch_bytes},
                         job);
    return solve(solver);
  }

 private:
  static constexpr int kMiddleGame = 42;                                // Undrawn edges.
  static constexpr Duration kHandicap = std::chrono::milliseconds(10);  // For each edge more.

  GrantedResources AcquireWithin(Duration time_limit, WorkClass work_class, Job& job) {
    // A table that is not finished in time answers nothing, so only a small one is begun.
    constexpr size_t kBytesPerMillisecond = 32 * kKiB;
    const size_t max_bytes = time_limit / std::chrono::milliseconds(1) * kBytesPerMillisecond;
    job.LimitTime(time_limit);
    try {
      return request_.Acquire(work_class, job, std::max(max_bytes, 4 * kMiB));
    } catch (const OutOfTime&) {
      return request_.AcquireAtOnce();  // The solver still says what it can with no time at all.
    }
  }

  Engine* engine_;
  int most_undrawn_;
  ResourceRequest request_;
};

template <typename Answer, typename Solve>
Task<Answer> MakeTask(Positions positions, size_t reads, size_t bytes,
                      std::optional<Duration> time_limit, Solve solve) {
  const WorkClass work_class = positions.need().Classify(reads);
  return {work_class, bytes,
          [=, positions = std::move(positions), solve = std::move(solve)](Job& job) mutable {
            return positions.With(work_class, time_limit, job, std::ref(solve));
          }};
}

// Each move of a line is chosen from all that are left.
size_t ReadsOfLine(const boxes::Position& position) {
  const size_t undrawn = position.UndrawnCount();
  return undrawn * (undrawn + 1) / 2;
}

size_t ReadsOf(const PredictQuestion& question) {
  const boxes::Position& position = question.game.position();
  return question.options.with_best_line ? ReadsOfLine(position) : 1 + position.UndrawnCount();
}

// The questions of a batch that share a grid and a rule.
struct Group {
  Positions positions;
  std::vector<size_t> members;
};

// The groups that have a table come first, so that no table stays held during a search.
std::vector<Group> GroupByGame(Engine& engine, const std::vector<PredictQuestion>& questions) {
  std::map<std::string, std::vector<size_t>> members_by_key;
  for (size_t i = 0; i < questions.size(); ++i) {
    const boxes::Game& game = questions[i].game;
    members_by_key[TableSpec::KeyOf(game.grid(), game.rules())].push_back(i);
  }
  std::vector<Group> groups;
  for (auto& [key, members] : members_by_key) {
    std::vector<uint8_t> undrawn;
    for (const size_t i : members) {
      undrawn.push_back(static_cast<uint8_t>(questions[i].game.position().UndrawnCount()));
    }
    const boxes::Game& game = questions[members.front()].game;
    groups.push_back({{engine, game.grid(), game.rules(), std::move(undrawn)}, std::move(members)});
  }
  std::partition(groups.begin(), groups.end(),
                 [](const Group& group) { return group.positions.need().has_table(); });
  return groups;
}

WorkClass ClassOfBatch(const std::vector<Group>& groups, size_t reads) {
  // More pieces of short work than this add up to long work.
  int short_pieces_left = 4;
  WorkClass total = ClassOfReads(reads);
  for (const Group& group : groups) {
    const ResourceRequest& need = group.positions.need();
    if (need.has_table()) continue;
    total = std::max(total, --short_pieces_left < 0 ? WorkClass::kLong : need.Classify(reads));
  }
  return total;
}

}  // namespace

std::optional<boxes::Prediction> LookUp(Engine& engine, const PredictQuestion& question) {
  const boxes::Game& game = question.game;
  const void* const table = engine.FindWarmTable(TableSpec::KeyOf(game.grid(), game.rules()));
  if (table == nullptr) return std::nullopt;
  Worker worker;
  boxes::Solver solver({.table = static_cast<const boxes::Table*>(table)}, worker);
  return boxes::Predict(game, question.options, solver);
}

Task<boxes::Prediction> Predict(Engine& engine, const PredictQuestion& question) {
  return MakeTask<boxes::Prediction>({engine, question.game.position()}, ReadsOf(question), 0,
                                     std::nullopt, [question](boxes::Solver& solver) {
                                       return boxes::Predict(question.game, question.options,
                                                             solver);
                                     });
}

Task<std::vector<boxes::Prediction>> PredictAll(Engine& engine,
                                                std::vector<PredictQuestion> questions) {
  constexpr size_t kBytesPerGame = kKiB;
  size_t reads = 0;
  for (const PredictQuestion& question : questions) reads += ReadsOf(question);
  std::vector<Group> groups = GroupByGame(engine, questions);
  const WorkClass work_class = ClassOfBatch(groups, reads);
  const size_t bytes = questions.size() * kBytesPerGame;
  return {work_class, bytes,
          [=, groups = std::move(groups), questions = std::move(questions)](Job& job) mutable {
            std::vector<boxes::Prediction> predictions(questions.size());
            for (Group& group : groups) {
              group.positions.With(work_class, std::nullopt, job, [&](boxes::Solver& solver) {
                for (const size_t i : group.members) {
                  job.Checkpoint();
                  predictions[i] = boxes::Predict(questions[i].game, questions[i].options, solver);
                }
              });
            }
            return predictions;
          }};
}

Task<std::vector<boxes::Evaluation>> Evaluate(Engine& engine, EvaluateQuestion question) {
  const size_t count = question.positions.size();
  const int edges = question.grid.edge_count();
  std::vector<uint8_t> undrawn(count);
  for (size_t i = 0; i < count; ++i) {
    undrawn[i] = static_cast<uint8_t>(edges - std::popcount(question.positions[i]));
  }
  Positions positions(engine, question.grid, question.rules, std::move(undrawn));
  const size_t reads = count * (question.with_best_moves ? edges : 1);
  const size_t bytes = count * (sizeof(uint64_t) + sizeof(boxes::Evaluation));
  const std::optional<Duration> time_limit = question.time_limit;
  return MakeTask<std::vector<boxes::Evaluation>>(
      std::move(positions), reads, bytes, time_limit,
      [question = std::move(question)](boxes::Solver& solver) {
        return boxes::Evaluate(question.grid, question.rules, question.positions,
                               question.with_best_moves, solver);
      });
}

Task<std::vector<boxes::ReviewedMove>> Review(Engine& engine, const ReviewQuestion& question) {
  const boxes::Position& start = question.start.position();
  return MakeTask<std::vector<boxes::ReviewedMove>>(
      {engine, start}, ReadsOfLine(start), 0, question.time_limit,
      [question](boxes::Solver& solver) {
        return boxes::Review(question.start, question.moves, solver);
      });
}

Task<boxes::Choice> ChooseMove(Engine& engine, const MoveQuestion& question) {
  const boxes::Position& position = question.position;
  const auto undrawn = static_cast<uint8_t>(UndrawnEdgesSolved(position, question.strength));
  return MakeTask<boxes::Choice>({engine, position.grid, position.rules, {undrawn}}, undrawn, 0,
                                 question.time_limit, [question](boxes::Solver& solver) {
                                   return boxes::ChooseMove(question.position, question.strength,
                                                            question.seed, solver);
                                 });
}

}  // namespace pegbox::engine
