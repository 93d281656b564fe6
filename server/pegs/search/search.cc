#include "pegs/search/search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace pegbox::pegs {
namespace {

// With fewer jumps to go, solving the relaxation costs more than it saves.
constexpr int kJumpsToPriceRoot = 7;
constexpr int kJumpsToPriceNode = 13;

constexpr uint64_t kVisitsBetweenCheckpoints = 256;
constexpr uint64_t kVisitsInShortestRun = 400;

constexpr Flows kNoFlows = {};

struct Restart {};

}  // namespace

Search::Search(const Game& game, size_t max_bytes, Worker& worker)
    : game_(game),
      worker_(worker),
      to_stop_(PatternToStop(game)),
      symmetries_(game),
      limit_(game),
      range_(game, limit_.is_exact()),
      flat_prices_(game, {}, limit_.is_exact()),
      relaxation_(game, limit_.is_exact()),
      order_(game),
      transpositions_(max_bytes) {
  for (const Move jump : game.shape().jumps())
    to_jump_.push_back(PatternToJump(game.rules(), jump));
}

// The nearer the floor is to the bound, the more the bound prunes. So the floor starts just under
// it, and drops by growing gaps until some line beats it.
std::optional<int> Search::Score(Board board) {
  CountVisit();
  Node root = Root(board, -kBelowEveryScore);
  const bool priced = MostJumps(root) >= kJumpsToPriceRoot;
  const Prices prices =
      priced ? relaxation_.Solve(board, MostJumps(root), kBelowEveryScore) : flat_prices_;
  root.ceiling = Ceiling(root, prices, prices.Surplus(board));

  int64_t gap = priced ? std::max(range_.step(), range_.scale() / 16) : -kUnreachable;
  for (; root.ceiling > kBelowEveryScore; gap += (gap + 1) / 2) {
    const auto floor = static_cast<int>(std::max<int64_t>(root.ceiling - gap, kBelowEveryScore));
    root.ceiling = ScoreAbove(root, floor, prices);
    if (root.ceiling > floor) return root.ceiling;
  }
  return std::nullopt;
}

Move Search::BestJump(Board board, int score) {
  std::vector<Move> jumps;
  for (const Move jump : game_.shape().jumps()) {
    if (!PatternToJump(game_.rules(), jump).Matches(board.pegs)) continue;
    const std::optional<Proof> proof =
        transpositions_.Find(symmetries_.Canonical(board.After(jump)));
    if (proof && proof->is_exact && proof->value == score - game_.Points(jump)) return jump;
    jumps.push_back(jump);
  }
  // The line has been forgotten. If no other jump keeps the score, the last one does.
  return *std::find_if(jumps.begin(), jumps.end() - 1, [&](Move jump) {
    const int rest = score - game_.Points(jump);
    return ScoreAbove(Root(board.After(jump), rest), rest - 1, flat_prices_) == rest;
  });
}

Search::Node Search::Root(Board board, int ceiling) const {
  return {board, board.peg_count(), limit_.ClassOf(board), 0, ceiling, 0};
}

int Search::Ceiling(const Node& node, const Prices& prices, int64_t surplus) const {
  const int jumps = MostJumps(node);
  const int64_t bound = std::min(prices.Bound(surplus, jumps), flat_prices_.Bound(0, jumps));
  return std::min(node.ceiling, range_.Ceiling(bound, jumps));
}

// The root's score if that is above `floor`, and otherwise a ceiling that is not.
//
// One poor early jump can hide an easy solution behind millions of boards. So the search starts
// again in a new order, after runs of length 1, 2, 1, 4, 1, 2, 1, 8, ... What it has proven stays,
// so little work is lost.
int Search::ScoreAbove(const Node& root, int floor, const Prices& prices) {
  to_beat_ = floor;
  for (uint64_t run = 1;; ++run) {
    restart_at_ = visits_ + (kVisitsInShortestRun << std::countr_zero(run));
    try {
      const int value = Visit(root, prices);
      return to_beat_ > floor ? to_beat_ : value;
    } catch (const Restart&) {
      continue;
    }
  }
}

// The node's score if a line through it beats to_beat_, and otherwise a ceiling that does not.
int Search::Visit(Node node, const Prices& prices) {
  const int floor = to_beat_ - node.earned;
  if (node.ceiling <= floor) return node.ceiling;

  const Board key = symmetries_.Canonical(node.board);
  if (const std::optional<Proof> proof = transpositions_.Find(key)) {
    if (proof->is_exact) to_beat_ = std::max(to_beat_, node.earned + proof->value);
    if (proof->is_exact || proof->value <= floor) return proof->value;
    node.ceiling = std::min(node.ceiling, proof->value);
  }
  if (visits_ >= restart_at_) throw Restart();
  CountVisit();
  const int value = Expand(node, prices);
  transpositions_.Store(key, {value, value > floor});
  return value;
}

int Search::Expand(Node node, const Prices& inherited) {
  std::optional<Prices> own;
  if (MostJumps(node) >= kJumpsToPriceNode) {
    own = relaxation_.Solve(node.board, MostJumps(node), to_beat_ - node.earned + 1);
    node.ceiling = Ceiling(node, *own, own->Surplus(node.board));
    if (node.earned + node.ceiling <= to_beat_) return node.ceiling;
  }
  const Prices& prices = own ? *own : inherited;
  std::array<Node, kMaxJumps> room;
  const std::span<Node> children = own ? Children(node, prices, relaxation_.LastFlows(), room)
                                       : Children(node, prices, kNoFlows, room);

  int best = to_stop_.Matches(node.board.pegs) ? 0 : kUnreachable;
  to_beat_ = std::max(to_beat_, node.earned + best);
  for (const Node& child : children) {
    if (best >= node.ceiling) break;
    best = std::max(best, child.earned - node.earned + Visit(child, prices));
  }
  return best > kBelowEveryScore ? std::min(best, node.ceiling) : kUnreachable;
}

// The boards one jump on, the most promising first.
std::span<Search::Node> Search::Children(const Node& node, const Prices& prices, const Flows& flows,
                                         std::span<Node> room) {
  const int64_t surplus = prices.Surplus(node.board);
  size_t count = 0;
  for (size_t i = 0; i < to_jump_.size(); ++i) {
    if (!to_jump_[i].Matches(node.board.pegs)) continue;
    const Move jump = game_.shape().jumps()[i];
    const bool removes = node.board.Has(jump.to);
    const int points = game_.Points(jump);
    Node& child = room[count++];
    child = {.board = node.board.After(jump),
             .pegs = node.pegs - (removes ? 2 : 1),
             .board_class = node.board_class ^ (removes ? limit_.ClassOf(jump.to) : 0),
             .earned = node.earned + points,
             .ceiling = node.ceiling - points,
             .rank = 0};
    const int64_t spent =
        prices.Of(jump.from) + prices.Of(jump.over) - (removes ? 0 : prices.Of(jump.to));
    child.ceiling = Ceiling(child, prices, surplus - spent);
    const float promise =
        static_cast<float>(points + child.ceiling) / static_cast<float>(range_.scale());
    child.rank = order_.Rank(node.board, jump, promise, flows[i]);
  }
  std::ranges::sort(room.first(count), std::greater(), &Node::rank);
  return room.first(count);
}

void Search::CountVisit() {
  if (visits_++ % kVisitsBetweenCheckpoints == 0) worker_.Checkpoint();
}

}  // namespace pegbox::pegs
