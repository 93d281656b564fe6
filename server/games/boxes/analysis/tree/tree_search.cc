#include "server/games/boxes/analysis/tree/tree_search.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <random>
#include <span>

#include "server/games/boxes/analysis/recent_analyses.h"
#include "server/games/boxes/network/network.h"
#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/search/reduced_graph.h"

namespace pegbox::boxes {
namespace {

// Below the root, a node keeps only this many moves: those that the network ranks highest.
constexpr size_t kMostBranches = 12;
// PUCT's exploration constant, c_puct.
constexpr float kExploration = 1.0F;
// The softmax temperature in BackUp(): a branch's weight falls by a factor of e when its chance is
// this much below the best branch's.
constexpr float kValueTolerance = 0.3F;
// The final move is chosen by a lower confidence bound: its utility, less this over the square root
// of its visits.
constexpr float kConfidenceWidth = 0.3F;
// The utility of one box of margin, where a certain win is worth 1.
constexpr float kWorthOfBox = 0.004F;

// The smallest node budget for an attempt at a proof.
constexpr float kLeastSolverNodes = 512;
// A larger attempt is made in pieces of this size, one at each visit. So no visit takes long, and
// an attempt that the end of a call interrupts goes on in the next.
constexpr float kSolverNodesAtATime = 1 << 17;

constexpr int kVisitsPerCheckpoint = 8;

// Pruning leaves this fraction of a tree's memory in use, and is not worth while for a small tree.
constexpr size_t kPruningFactor = 4;
constexpr size_t kLeastBytesToPrune = size_t{4} << 20;
// A smaller tree is quick to grow again.
constexpr size_t kLeastBytesToKeep = size_t{16} << 10;

float Utility(Estimate estimate) { return estimate.chance + kWorthOfBox * estimate.margin; }

// Early in a game a position's moves stand or fall together, and under the alternating rule they
// nearly always do.
float Independence(Rules rules, int attached_links) {
  const float lateness = std::clamp(static_cast<float>(50 - attached_links) / 18, 0.0F, 1.0F);
  return (rules == Rules::kClassic ? 0.17F : 0.03F) * lateness;
}

// Temperature scaling: the factor on the log-odds that makes chances match results. Near the
// solver's reach a mean over visits is too timid. In an opening, and where a draw is possible, the
// best of many noisy moves looks better than it is. The numbers are rounded from logistic fits to
// other games and positions than the benchmark's.
float Sharpness(const Position& position, int lead) {
  if (position.rules != Rules::kClassic) return 1;
  const auto links = static_cast<float>(ReducedGraph(position).links);
  const float by_depth = 1.5F - 0.6F * std::clamp((links - 32) / 12, 0.0F, 1.0F) -
                         0.3F * std::clamp((links - 56) / 24, 0.0F, 1.0F);
  return (lead + position.OpenBoxes()) % 2 == 0 ? 0.7F * by_depth : by_depth;
}

bool IsOffer(const SearchTree::Node& node) {
  return !node.branches.empty() && !node.branches[0].edge;
}

// To take all that is on offer, and to hand back its fee.
std::array<SearchTree::Branch, 2> AnswersTo(Payoff offer) {
  const auto [points, fee] = offer;
  assert(fee > 0);
  return {
      {{.prior = 0.5F, .takes_all = true, .keeps_turn = true, .gain = static_cast<int8_t>(-points)},
       {.prior = 0.5F, .takes_all = true, .gain = static_cast<int8_t>(-points - 2 * fee)}}};
}

// What the move to play is chosen by.
float Merit(const SearchTree::Branch& branch) {
  const float doubt = kConfidenceWidth / std::sqrt(static_cast<float>(1 + branch.visits));
  // Any hope is better than a proven loss.
  const float penalty =
      branch.IsSettled() ? static_cast<float>(branch.estimate().chance == 0) : doubt;
  return Utility(branch.estimate()) - penalty;
}

}  // namespace

float CostOfProof(Rules rules, int attached_links) {
  const float per_link = rules == Rules::kClassic ? 0.62F : 0.85F;
  return std::exp2(std::min(per_link * static_cast<float>(attached_links) - 2, 100.0F));
}

TreeSearch::TreeSearch(const Position& position, int lead, const Options& options, Solver& solver)
    : options_(options),
      solver_(solver),
      root_(position),
      start_{position.drawn, static_cast<int8_t>(lead)} {
  if (RecentAnalyses* const recent = options_.with_proofs ? solver_.recent_analyses() : nullptr) {
    const Node root = After(start_, BranchOf(root_, std::nullopt));
    tree_ = recent->TakeTree(PositionOf(root), root.lead);
  }
  if (!tree_) tree_ = std::make_unique<SearchTree>(position.grid, position.rules);
  if (options_.with_proofs && solver_.CanSolve(root_)) solver_.Expect(root_);
  SetRoot(position, lead);
}

TreeSearch::~TreeSearch() {
  if (bytes_held_ > 0) solver_.TryHold(0);
}

void TreeSearch::SetRoot(const Position& position, int lead) {
  assert(tree_->Serves(position) && position.UndrawnCount() > 0);
  root_ = position;
  start_ = {position.drawn, static_cast<int8_t>(lead)};
  sharpness_ = options_.calibrated ? Sharpness(position, lead) : 1;
  root_branch_ = BranchOf(root_, std::nullopt);
  Attach(start_, root_branch_);
  Node& root = *root_branch_.next;
  const EdgeSet drawn = After(start_, root_branch_).drawn;
  if (!std::exchange(root.has_all_branches, true) || root.drawn != drawn) Reorient(root, drawn);
  FindChildren(root);

  std::minstd_rand random(static_cast<uint32_t>(options_.seed) + position.drawn.size());
  root_noise_.resize(root.branches.size());
  for (float& noise : root_noise_)
    noise = options_.root_noise * static_cast<float>(random() % 256) / 256;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the tree, through a pointer.
void TreeSearch::ApplyBounds(Bounds margin) {
  Settle(*root_branch_.next, {margin.lower - root_branch_.gain, margin.upper - root_branch_.gain});
}

TreeSearch::Branch TreeSearch::BranchOf(const Position& from, std::optional<Edge> move) {
  const int won = move ? from.BoxesWonBy(*move) : 0;
  const bool keeps_turn = !move || KeepsTurn(from.rules, won);
  const Position after = move ? from.After(*move) : from;
  const Payoff offer = HasBoxOnOffer(after) ? ReducedGraph(after).offer : Payoff{0, 0};
  const int taken = offer.fee == 0 ? -offer.points : 0;
  return {.edge = move,
          .takes_all = taken > 0,
          .keeps_turn = keeps_turn,
          .gain = static_cast<int8_t>(won + (keeps_turn ? taken : -taken))};
}

TreeSearch::Node TreeSearch::After(const Node& from, const Branch& branch) const {
  Position position = PositionOf(from);
  if (branch.edge) position.drawn.Add(*branch.edge);
  if (branch.takes_all) TakeAllBoxes(position);
  const int lead = from.lead + branch.gain;
  return {position.drawn, static_cast<int8_t>(branch.keeps_turn ? lead : -lead)};
}

void TreeSearch::Attach(const Node& from, Branch& branch) {
  const Node after = After(from, branch);
  const SearchTree::Key key = KeyOf(after);
  branch.next = tree_->Find(key);
  if (branch.next != nullptr) return;

  Node& node = tree_->Add(key, after);
  node.initial = Expand(node);
  if (branch.visits > 1) {  // The node was pruned, and what was found then beats the network.
    node.initial = branch.guess.After(branch.gain, branch.keeps_turn);
    node.visits = node.initial_visits = branch.visits;
  }
  node.value = node.initial;
  branch.next = &node;
}

Estimate TreeSearch::Expand(Node& node) {
  const Position position = PositionOf(node);
  if (position.UndrawnCount() == 0) {
    node.settled = true;
    return Estimate::Exactly(0, node.lead);
  }
  return position.rules == Rules::kClassic && HasBoxOnOffer(position) ? ExpandOffer(node)
                                                                      : ExpandByNetwork(node);
}

Estimate TreeSearch::ExpandByNetwork(Node& node) {
  const LinkGraph graph(PositionOf(node));
  const NetworkOutputs outputs = solver_.network()->Evaluate(graph);
  const int attached = graph.AttachedLinks();
  node.visits_for_proof =
      std::max(node.visits_for_proof, CostOfProof(root_.rules, attached) / kSolverNodesPerVisit);
  // Many moves that each draw do not add up to a win.
  const bool may_draw = (node.lead + graph.open_boxes) % 2 == 0;
  const float draws = may_draw ? outputs.of_position.At(node.lead + 1).chance -
                                     outputs.of_position.At(node.lead - 1).chance
                               : 0;
  node.independence = Independence(root_.rules, attached) * (1 - draws);

  std::array<std::pair<float, uint8_t>, kMaxEdges> links;  // Log-odds, and the link.
  const std::span ranking(links.data(), graph.links.size());
  for (size_t i = 0; i < ranking.size(); ++i) {
    ranking[i] = {outputs.of_links[i].LogOddsAt(node.lead), static_cast<uint8_t>(i)};
  }
  const size_t most = node.has_all_branches ? ranking.size() : kMostBranches;
  std::ranges::sort(ranking, std::greater());

  std::vector<Branch> branches;
  branches.reserve(most);
  float total = 0;
  for (size_t rank = 0; rank < ranking.size() && branches.size() < most; ++rank) {
    const auto [log_odds, i] = ranking[rank];
    // Links that play the same part in the graph get the same output, and one will do for all.
    const bool repeats =
        rank > 0 && outputs.of_links[i] == outputs.of_links[ranking[rank - 1].second];
    if (repeats && !node.has_all_branches) continue;
    const auto [points, fee] = graph.links[i].payoff;
    const float prior = std::exp(log_odds - ranking.front().first);
    total += prior;
    branches.push_back({.guess = outputs.of_links[i].At(node.lead),
                        .prior = prior,
                        .edge = graph.links[i].edge,
                        .takes_all = points < 0 && fee == 0,
                        .gain = static_cast<int8_t>(fee == 0 ? points : 0)});
  }
  for (Branch& branch : branches) branch.prior /= total;
  node.branches = tree_->Store(branches);
  return outputs.of_position.At(node.lead).Within({-graph.open_boxes, graph.open_boxes}, node.lead);
}

Estimate TreeSearch::ExpandOffer(Node& node) {
  std::array<Branch, 2> answers = AnswersTo(ReducedGraph(PositionOf(node)).offer);
  for (Branch& answer : answers) Attach(node, answer);
  node.branches = tree_->Store(answers);
  node.visits_for_proof = answers[0].next->visits_for_proof;
  return std::ranges::max(answers[0].estimate(), answers[1].estimate(), {}, Utility);
}

void TreeSearch::Reorient(Node& node, const EdgeSet& drawn) {
  node.drawn = drawn;
  Expand(node);
  FindChildren(node);
  // The new branches know nothing of children that were pruned, so the node's value stands for
  // those.
  uint32_t unaccounted = node.visits;
  for (const Branch& branch : node.branches) unaccounted -= std::min(unaccounted, branch.visits);
  if (unaccounted <= node.initial_visits) return;
  node.initial = node.value;
  node.initial_visits = unaccounted;
}

void TreeSearch::FindChildren(Node& node) {
  for (Branch& branch : node.branches) {
    if (branch.next == nullptr) branch.next = tree_->Find(KeyOf(After(node, branch)));
    if (branch.next != nullptr) branch.visits = std::max(branch.visits, branch.next->visits);
  }
}

TreeSearch::Branch& TreeSearch::SelectByPuct(Node& node) const {
  const float ucb_scale = kExploration * std::sqrt(static_cast<float>(node.visits));
  const bool is_root = &node == root_branch_.next;
  return *std::ranges::max_element(node.branches, {}, [&](const Branch& branch) {
    const float bonus = ucb_scale * branch.prior / static_cast<float>(1 + branch.visits);
    const float noise = is_root ? root_noise_[&branch - node.branches.data()] : 0;
    return Utility(branch.estimate()) + noise + (branch.IsSettled() ? 0 : bonus);
  });
}

// Sets the node's value to the mean of its branches and its initial estimate, weighted by visits.
// A branch that is worse than the best would not be played, so it is weighted down. But best play
// wins if any move does, so each other branch adds a little to the chance.
void TreeSearch::BackUp(Node& node) {
  if (IsOffer(node)) {
    node.value =
        std::ranges::max(node.branches[0].estimate(), node.branches[1].estimate(), {}, Utility);
    return;
  }
  float best = 0;
  for (const Branch& branch : node.branches) {
    if (branch.visits > 0) best = std::max(best, branch.estimate().chance);
  }
  float total = 0;
  Estimate sum = {};
  for (const Branch& branch : node.branches) {
    if (branch.visits == 0) continue;
    const auto [chance, margin] = branch.estimate();
    const float weight =
        static_cast<float>(branch.visits) * std::exp((chance - best) / kValueTolerance);
    total += weight;
    sum = {sum.chance + weight * chance, sum.margin + weight * margin};
  }
  if (total == 0) return;
  const float mean = sum.chance / total;
  float of_others = -mean;
  for (size_t i = 0; i < std::min(node.branches.size(), kMostBranches); ++i) {
    const Branch& branch = node.branches[i];
    const bool repeats = i > 0 && branch.prior == node.branches[i - 1].prior;
    if (!branch.IsSettled() && !repeats) of_others += branch.estimate().chance;
  }
  const float chance = 1 - (1 - mean) * std::exp(-node.independence * std::max(0.0F, of_others));
  const float initial_share =
      static_cast<float>(node.initial_visits) / static_cast<float>(node.visits);
  node.value = {std::lerp(chance, node.initial.chance, initial_share),
                std::lerp(sum.margin / total, node.initial.margin, initial_share)};
}

void TreeSearch::Settle(Node& node, Bounds margin) {
  node.value = node.value.Within(margin, node.lead);
  node.settled = node.settled || margin.DecidesWinner(node.lead);
}

void TreeSearch::ConsiderProof(Node& node) {
  const auto visits = static_cast<float>(node.visits);
  if (!options_.with_proofs || node.settled || visits < node.visits_for_proof) return;
  const float left =
      std::max(kLeastSolverNodes, 2 * kSolverNodesPerVisit * visits - node.proof_nodes);
  const float nodes = std::min(left, kSolverNodesAtATime);
  if (const auto bounds =
          solver_.TrySettle(PositionOf(node), node.lead, static_cast<uint64_t>(nodes)))
    Settle(node, *bounds);
  node.proof_nodes = nodes < left ? node.proof_nodes + nodes : 0;
  if (nodes == left) node.visits_for_proof = 2 * visits;
}

void TreeSearch::Visit(Node& node) {
  ConsiderProof(node);
  if (node.settled) return;
  Branch& branch = SelectByPuct(node);
  if (branch.IsSettled()) {
    // Nothing more can be learnt there, but the visit adds to the branch's weight.
  } else if (branch.next == nullptr) {
    Attach(node, branch);
    ConsiderProof(*branch.next);
  } else {
    // The solver shares its work only between positions that follow from the root as it lies.
    const bool follows = root_.drawn.Without(branch.next->drawn).empty();
    if (!follows) Reorient(*branch.next, After(node, branch).drawn);
    Visit(*branch.next);
  }
  ++node.visits;
  ++branch.visits;
  BackUp(node);
  if (options_.with_proofs && branch.IsSettled() && branch.estimate().chance == 1) {
    node.value = branch.estimate();
    node.settled = true;
  }
}

std::vector<SearchTree::Key> TreeSearch::KeysNearRoot() const {
  std::vector<SearchTree::Key> keys = {KeyOf(*root_branch_.next)};
  for (const Edge move : root_.Undrawn())
    keys.push_back(KeyOf(After(start_, BranchOf(root_, move))));
  return keys;
}

// Pruning makes a copy, so the memory that is held leaves room for one.
bool TreeSearch::MakeRoom() {
  const size_t used = tree_->bytes();
  const size_t needed = used + (used < kLeastBytesToPrune / 2 ? 0 : used / kPruningFactor);
  if (needed < bytes_held_) return true;
  const size_t bytes = (needed / kBytesAtATime + 1) * kBytesAtATime;
  if (solver_.TryHold(bytes)) {
    bytes_held_ = bytes;
    return true;
  }
  if (bytes_held_ < kLeastBytesToPrune) return false;
  tree_ = tree_->Pruned(used / kPruningFactor, KeysNearRoot());
  SetRoot(root_, start_.lead);
  return true;
}

bool TreeSearch::Grow(uint64_t visits, uint64_t solver_nodes) {
  const uint64_t nodes_before = solver_.nodes();
  for (uint64_t done = 0; done < visits && solver_.nodes() - nodes_before < solver_nodes; ++done) {
    if (done % kVisitsPerCheckpoint == 0) solver_.Checkpoint();
    if (root_branch_.next->settled || !MakeRoom()) return false;
    Visit(*root_branch_.next);
    ++simulations_;
  }
  return true;
}

Estimate TreeSearch::Calibrated(Estimate estimate) const {
  // The network alone is not timid.
  const float power = std::min(sharpness_, 1 + std::log2(static_cast<float>(visits())) / 14);
  const float chance = std::clamp(estimate.chance, 0.0F, 1.0F);  // Rounding may have overshot.
  const float wins = std::pow(chance, power);
  return {wins / (wins + std::pow(1 - chance, power)), estimate.margin};
}

Estimate TreeSearch::EstimateMove(Edge move) {
  Branch branch = BranchOf(root_, move);
  Attach(start_, branch);
  return Calibrated(branch.estimate());
}

void TreeSearch::EstimateAllMoves() {
  for (const Edge move : root_.Undrawn()) {
    solver_.Checkpoint();
    if (!MakeRoom()) break;
    EstimateMove(move);
  }
  FindChildren(*root_branch_.next);
}

std::vector<EstimatedMove> TreeSearch::Ranking() {
  Node& root = *root_branch_.next;
  FindChildren(root);
  std::vector<std::pair<float, EstimatedMove>> by_merit;
  for (size_t i = 0; i < root.branches.size(); ++i) {
    const Branch& branch = root.branches[i];
    const float merit = Merit(branch) + root_noise_[i];
    const Edge move = root_branch_.takes_all ? AnswerToOffer(root_, false)
                      : branch.edge          ? *branch.edge
                                             : AnswerToOffer(root_, !branch.keeps_turn);
    by_merit.push_back({merit, {move, branch.estimate().Before(root_branch_.gain, true)}});
  }
  std::ranges::stable_sort(by_merit, std::greater(), [](const auto& pair) { return pair.first; });
  if (by_merit.empty())
    by_merit.push_back({0, {AnswerToOffer(root_, false), root_branch_.estimate()}});
  // A proof may know more of the root than its branches do.
  if (root.settled) by_merit.front().second.estimate.chance = root.value.chance;

  std::vector<EstimatedMove> ranking;
  EdgeSet unranked = root_.Undrawn();
  for (const auto& [merit, ranked] : by_merit) {
    if (unranked.Contains(ranked.move)) ranking.push_back(ranked);
    unranked.Remove(ranked.move);
  }
  for (const Edge move : unranked) {
    Branch branch = BranchOf(root_, move);
    branch.next = tree_->Find(KeyOf(After(start_, branch)));
    if (branch.next == nullptr) continue;
    if (IsOffer(*branch.next) && !branch.next->settled) BackUp(*branch.next);
    ranking.push_back({move, branch.estimate()});
  }
  for (EstimatedMove& ranked : ranking) ranked.estimate = Calibrated(ranked.estimate);
  return ranking;
}

Estimate TreeSearch::estimate() {
  const Estimate best = Ranking().front().estimate;
  return {std::max(best.chance, Calibrated(root_branch_.estimate()).chance), best.margin};
}

std::optional<Edge> TreeSearch::ExpectedMove(const Node& from) {
  const Position position = PositionOf(from);
  const bool has_offer = position.rules == Rules::kClassic && HasBoxOnOffer(position);
  std::vector<Branch> branches;
  if (has_offer) {
    const Payoff offer = ReducedGraph(position).offer;
    if (offer.fee == 0) return AnswerToOffer(position, false);
    for (const Branch& answer : AnswersTo(offer)) branches.push_back(answer);
  } else {
    for (const Edge move : position.Undrawn()) branches.push_back(BranchOf(position, move));
  }
  for (Branch& branch : branches) {
    branch.next = tree_->Find(KeyOf(After(from, branch)));
    branch.visits = branch.next != nullptr ? branch.next->visits : 0;
  }
  std::erase_if(branches,
                [](const Branch& branch) { return branch.visits < 2 && !branch.IsSettled(); });
  if (branches.empty()) return std::nullopt;
  const Branch& best = *std::ranges::max_element(branches, {}, Merit);
  return has_offer ? AnswerToOffer(position, !best.keeps_turn) : best.edge;
}

std::vector<Edge> TreeSearch::Line(Edge first, size_t most) {
  std::vector<Edge> line;
  Node node = start_;
  for (std::optional move = first; move && line.size() < most; move = ExpectedMove(node)) {
    line.push_back(*move);
    const int won = PositionOf(node).BoxesWonBy(*move);
    node = After(node, {.edge = move,
                        .keeps_turn = KeepsTurn(root_.rules, won),
                        .gain = static_cast<int8_t>(won)});
  }
  return line;
}

void TreeSearch::Keep() && {
  RecentAnalyses* const recent = solver_.recent_analyses();
  if (recent == nullptr || tree_->bytes() < kLeastBytesToKeep) return;
  if (tree_->bytes() > RecentAnalyses::kBytesPerTree) {
    tree_ = tree_->Pruned(RecentAnalyses::kBytesPerTree, KeysNearRoot());
  }
  recent->KeepTree(std::move(tree_));
}

}  // namespace pegbox::boxes
