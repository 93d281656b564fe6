#include "server/engine/tasks/boxes_tasks.h"

#include <algorithm>
#include <map>
#include <utility>

#include "server/engine/tasks/resource_request.h"
#include "server/games/boxes/analysis/limits.h"
#include "server/games/boxes/search/search.h"

namespace pegbox::engine {
namespace {

// Takes out of the work what the table files answer, so that no table is built for that and no
// search planned. What is left of any other position starts at the files' last level.
void LeaveToFiles(const TableFiles& files, BoxesWork& work) {
  const auto lookahead = static_cast<int>(work.lookahead);
  const std::optional<int> max_drawn = files.MaxDrawnEdges(work.grid, work.rules);
  if (!max_drawn) return;
  const int least_undrawn = work.grid.edge_count() - *max_drawn;
  std::erase_if(work.undrawn,
                [&](int undrawn) { return std::max(0, undrawn - lookahead) >= least_undrawn; });
  for (uint8_t& undrawn : work.undrawn) {
    undrawn = static_cast<uint8_t>(std::min<int>(undrawn, least_undrawn));
  }
  work.bytes += boxes::TableFileReader::kMaxBytes;
}

// Work on one grid under one rule, which one solver can do.
class PlannedWork {
 public:
  PlannedWork(Engine& engine, BoxesWork work)
      : engine_(&engine),
        only_reads_(work.undrawn.empty()),
        time_limit_(work.time_limit),
        rules_(work.rules),
        with_estimates_(work.with_estimates),
        most_undrawn_(work.undrawn.empty() ? 0 : std::ranges::max(work.undrawn)),
        request_(engine, TableSpec(work.grid, work.rules),
                 [grid = work.grid, rules = work.rules, time_limit = work.time_limit,
                  is_review = work.with_later_positions,
                  undrawn = std::move(work.undrawn)](size_t max_bytes) {
                   boxes::Workload workload(grid, rules);
                   for (const int count : undrawn) workload.Add(count);
                   if (is_review) workload.AddLaterPositions();
                   if (time_limit) workload.LimitTime(*time_limit);
                   return workload.CheapestPlan(max_bytes);
                 }) {}

  const ResourceRequest& request() const { return request_; }
  // Whether a table in memory or the files answer all of it.
  bool only_reads() const { return only_reads_ || request_.has_table(); }

  size_t SearchBytes() const { return boxes::Search::StackBytes(most_undrawn_); }

  // Returns what `solve` makes with a solver for the work. Call it once.
  template <typename Solve>
  std::string Run(WorkClass work_class, Job& job, const Solve& solve) {
    // An opening is ranked as if it had already run for a while, so that a middle game overtakes
    // any number of new openings. Work with a time limit is exempt: it makes good use of its first
    // turn. So is a position past kMaxUndrawn, which an exact call takes only as an endgame.
    if (!time_limit_ && most_undrawn_ <= boxes::kMaxUndrawn)
      job.Handicap(std::max(0, most_undrawn_ - kMiddleGame) * kHandicap);
    const GrantedResources granted = request_.AcquireWithin(time_limit_, work_class, job);
    boxes::Resources resources = {
        .table = granted.table.As<boxes::Table>(),
        .transpositions = &engine_->transpositions(),
        .scratch_bytes = granted.scratch_bytes,
        .recent_analyses = &engine_->recent_analyses(),
        .files = engine_->table_files().list(),
        .proofs = work_class == WorkClass::kLookUp ? nullptr : engine_->proofs()};
    if (with_estimates_ || work_class == WorkClass::kLong)
      resources.network = engine_->networks().Of(rules_);
    std::optional<MemoryReservation> tree_memory;
    if (with_estimates_) {
      MemoryPool& pool = engine_->queue(work_class).pool();
      resources.tree_account = &tree_memory.emplace(pool, job);
      resources.tree_bytes = std::min(pool.capacity() / 2, kMostTreeBytes);
    }
    boxes::Solver solver(resources, job);
    std::string reply = solve(solver);
    // A quick call has nothing to write, and so does not fail with a full disk.
    const bool was_costly = solver.nodes() >= boxes::ProofStore::kNodesWorthKeeping;
    if (resources.proofs != nullptr && was_costly) resources.proofs->Flush();
    return reply;
  }

 private:
  static constexpr int kMiddleGame = 42;                                // Undrawn edges.
  static constexpr Duration kHandicap = std::chrono::milliseconds(10);  // For each edge more.
  // A larger tree would take too long to free, which delays the reply.
  static constexpr size_t kMostTreeBytes = 128 * kMiB;

  Engine* engine_;
  bool only_reads_;
  std::optional<Duration> time_limit_;
  boxes::Rules rules_;
  bool with_estimates_;
  int most_undrawn_;
  ResourceRequest request_;
};

// The positions of a batch that share a grid and a rule.
struct Group {
  PlannedWork work;
  std::vector<size_t> members;
};

// The groups that have a table come first, so that no table stays held during a search.
std::vector<Group> GroupByGame(Engine& engine, std::span<const boxes::Position> positions,
                               Lookahead lookahead) {
  std::map<std::string, std::vector<size_t>> members_by_key;
  for (size_t i = 0; i < positions.size(); ++i) {
    members_by_key[TableSpec(positions[i].grid, positions[i].rules).Key()].push_back(i);
  }
  std::vector<Group> groups;
  for (auto& [key, members] : members_by_key) {
    BoxesWork work = {
        positions[members.front()].grid, positions[members.front()].rules, {}, lookahead};
    for (const size_t i : members) {
      work.undrawn.push_back(static_cast<uint8_t>(positions[i].UndrawnCount()));
    }
    LeaveToFiles(engine.table_files(), work);
    groups.push_back({{engine, std::move(work)}, std::move(members)});
  }
  std::partition(groups.begin(), groups.end(),
                 [](const Group& group) { return group.work.request().has_table(); });
  return groups;
}

WorkClass ClassOfBatch(const std::vector<Group>& groups, size_t reads) {
  // More pieces of short work than this add up to long work.
  int short_pieces_left = 4;
  WorkClass total = ClassOfReads(reads);
  for (const Group& group : groups) {
    const ResourceRequest& request = group.work.request();
    if (request.has_table()) continue;
    if (!group.work.only_reads()) --short_pieces_left;
    total = std::max(total, short_pieces_left < 0 ? WorkClass::kLong : request.Classify(reads));
  }
  return total;
}

}  // namespace

BoxesWork BoxesWork::On(const boxes::Position& position, Lookahead lookahead, size_t reads,
                        std::optional<Duration> time_limit) {
  const auto undrawn = static_cast<uint8_t>(position.UndrawnCount());
  return {position.grid, position.rules, {undrawn}, lookahead, reads, time_limit};
}

Task BoxesTask(Engine& engine, BoxesWork work, std::function<std::string(boxes::Solver&)> solve) {
  LeaveToFiles(engine.table_files(), work);
  const size_t reads = work.reads;
  const size_t bytes = work.bytes;
  const size_t reply_bytes = work.reply_bytes;
  const WorkClass min_work_class = work.min_work_class;
  PlannedWork planned(engine, std::move(work));
  const WorkClass work_class = std::max(min_work_class, planned.request().Classify(reads));
  const size_t search_bytes = work_class == WorkClass::kLong ? planned.SearchBytes() : 0;
  return {work_class, bytes + search_bytes,
          [=, planned = std::move(planned), solve = std::move(solve)](Job& job) mutable {
            return planned.Run(work_class, job, solve);
          },
          reply_bytes};
}

Task EstimateTask(Engine& engine, const EstimateWork& work,
                  std::function<std::string(boxes::Solver&)> solve) {
  // Some milliseconds.
  constexpr size_t kMostShortLinks = 16'384;
  const WorkClass work_class = work.links <= kMostShortLinks ? WorkClass::kShort : WorkClass::kLong;
  const boxes::Network* const network = engine.networks().Of(work.rules);
  if (network == nullptr)
    throw Error(ErrorCode::kResourceExhausted,
                "this server has no neural network, so it gives no estimates");
  return {work_class, work.bytes,
          [=, &engine, solve = std::move(solve)](Job& job) {
            // All of it at once, since a tree that was refused memory would give other estimates.
            MemoryReservation memory(engine.queue(work_class).pool(), job);
            memory.Reserve(work.tree_bytes);
            boxes::Solver solver({.network = network, .tree_bytes = SIZE_MAX}, job);
            return solve(solver);
          },
          work.reply_bytes};
}

Task BoxesBatchTask(Engine& engine, std::span<const boxes::Position> positions, Lookahead lookahead,
                    size_t reads, std::function<void(size_t, boxes::Solver&)> solve,
                    std::function<std::string()> finish) {
  constexpr size_t kBytesPerPosition = kKiB;
  std::vector<Group> groups = GroupByGame(engine, positions, lookahead);
  const WorkClass work_class = ClassOfBatch(groups, reads);
  const size_t search_bytes =
      work_class == WorkClass::kLong ? boxes::Search::StackBytes(boxes::kMaxEdges) : 0;
  return {work_class, positions.size() * kBytesPerPosition + search_bytes,
          [=, groups = std::move(groups), solve = std::move(solve),
           finish = std::move(finish)](Job& job) mutable {
            for (Group& group : groups) {
              group.work.Run(work_class, job, [&](boxes::Solver& solver) {
                for (const size_t i : group.members) {
                  job.Checkpoint();
                  solve(i, solver);
                }
                return "";
              });
            }
            return finish();
          }};
}

}  // namespace pegbox::engine
