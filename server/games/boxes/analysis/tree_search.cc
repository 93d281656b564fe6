#include "server/games/boxes/analysis/tree_search.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <random>
#include <span>
#include <string_view>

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
constexpr float kValueTolerance = 0.15F;
// How far the chances of a node's moves count as independent of each other. Under the alternating
// rule most moves are much alike.
constexpr float kClassicIndependence = 0.17F;
constexpr float kAlternatingIndependence = 0.03F;
// The final move is chosen by a lower confidence bound: its utility, less this over the square root
// of its visits.
constexpr float kConfidenceWidth = 0.3F;
// The utility of one box of margin, where a certain win is worth 1.
constexpr float kWorthOfBox = 0.004F;
// The largest random bonus that a root move gets.
constexpr float kRootNoise = 0.01F;

// The smallest node budget for an attempt at a proof.
constexpr uint64_t kLeastSolverNodes = 512;

constexpr int kVisitsPerCheckpoint = 4;

float Utility(Estimate estimate) { return estimate.chance + kWorthOfBox * estimate.margin; }

// Proving who wins takes about this many of the solver's nodes.
double CostOfProof(Rules rules, int attached_links) {
  return std::exp2((rules == Rules::kClassic ? 0.62 : 0.85) * attached_links - 2);
}

}  // namespace

Estimate TreeSearch::Branch::estimate() const {
  return next != nullptr ? next->value.Before(gain, keeps_turn) : guess;
}

bool TreeSearch::Branch::IsSettled() const { return next != nullptr && next->settled; }

size_t TreeSearch::StateHash::operator()(const State& state) const {
  const std::string_view drawn(reinterpret_cast<const char*>(&state.drawn), sizeof state.drawn);
  return std::hash<std::string_view>()(drawn) + state.lead;
}

TreeSearch::TreeSearch(const Position& position, int lead, uint64_t seed, Solver& solver,
                       Proofs proofs)
    : root_(position),
      lead_(lead),
      proofs_(proofs),
      solver_(solver),
      network_(*solver.network()),
      nodes_(std::make_unique<Nodes>()),
      root_branch_(BranchOf(std::nullopt)) {
  if (proofs_ != Proofs::kNone && solver_.CanSolve(root_)) solver_.Expect(root_);
  Attach({root_.drawn, lead_}, root_branch_);
  std::mt19937_64 random(seed);
  for (Branch& branch : root_branch_.next->branches) {
    branch.root_noise = kRootNoise * static_cast<float>(random() % 256) / 256;
  }
}

TreeSearch::~TreeSearch() {
  if (bytes_held_ > 0) solver_.TryHold(0);
}

TreeSearch::Branch TreeSearch::BranchOf(std::optional<Edge> move) const {
  const int won = move ? root_.BoxesWonBy(*move) : 0;
  const bool keeps_turn = !move || KeepsTurn(root_.rules, won);
  const Payoff offer = ReducedGraph(move ? root_.After(*move) : root_).offer;
  const int taken = offer.fee == 0 ? -offer.points : 0;
  return {.edge = move,
          .takes_all = taken > 0,
          .keeps_turn = keeps_turn,
          .gain = static_cast<int8_t>(won + (keeps_turn ? taken : -taken))};
}

void TreeSearch::Attach(const State& from, Branch& branch) {
  Position position = PositionOf(from);
  if (branch.edge) position.drawn.Add(*branch.edge);
  if (branch.takes_all) TakeAllBoxes(position);
  const int lead = from.lead + branch.gain;
  const State state = {position.drawn, branch.keeps_turn ? lead : -lead};
  const auto [place, is_new] =
      nodes_->by_state.try_emplace(state, Node{state, std::pmr::vector<Branch>(&nodes_->arena)});
  Node& node = place->second;
  branch.next = &node;
  if (!is_new) return;

  if (position.UndrawnCount() == 0) {
    node.own = Estimate::Exactly(0, state.lead);
    node.settled = true;
  } else if (position.rules == Rules::kClassic && !branch.takes_all && HasBoxOnOffer(position)) {
    ExpandOffer(node);
  } else {
    ExpandByNetwork(node);
  }
  node.value = node.own;
}

void TreeSearch::ExpandByNetwork(Node& node) const {
  const LinkGraph graph(PositionOf(node.state));
  const NetworkOutputs outputs = network_.Evaluate(graph);
  const int lead = node.state.lead;
  node.own = outputs.of_position.At(lead).Within({-graph.open_boxes, graph.open_boxes}, lead);
  node.visits_for_proof = CostOfProof(root_.rules, graph.AttachedLinks()) / kSolverNodesPerVisit;

  std::array<std::pair<float, uint8_t>, kMaxEdges> ranking;  // Log-odds, and the link.
  for (size_t i = 0; i < graph.links.size(); ++i) {
    ranking[i] = {outputs.of_links[i].LogOddsAt(lead), static_cast<uint8_t>(i)};
  }
  const bool keeps_all = root_branch_.next == &node;
  const std::span best(
      ranking.data(), keeps_all ? graph.links.size() : std::min(graph.links.size(), kMostBranches));
  std::partial_sort(best.data(), best.data() + best.size(), best.data() + graph.links.size(),
                    std::greater());

  node.branches.reserve(best.size());
  float total = 0;
  for (const auto& [log_odds, i] : best) {
    const auto [points, fee] = graph.links[i].payoff;
    const float prior = std::exp(log_odds - best.front().first);
    total += prior;
    node.branches.push_back({.guess = outputs.of_links[i].At(lead),
                             .prior = prior,
                             .edge = graph.links[i].edge,
                             .takes_all = points < 0 && fee == 0,
                             .gain = static_cast<int8_t>(fee == 0 ? points : 0)});
  }
  for (Branch& branch : node.branches) branch.prior /= total;
}

void TreeSearch::ExpandOffer(Node& node) {
  const auto [points, fee] = ReducedGraph(PositionOf(node.state)).offer;
  assert(fee > 0);
  node.branches = {
      {.prior = 0.5F, .takes_all = true, .keeps_turn = true, .gain = static_cast<int8_t>(-points)},
      {.prior = 0.5F, .takes_all = true, .gain = static_cast<int8_t>(-points - 2 * fee)}};
  for (Branch& branch : node.branches) Attach(node.state, branch);
  node.own = std::max(node.branches[0].estimate(), node.branches[1].estimate(),
                      [](Estimate one, Estimate other) { return Utility(one) < Utility(other); });
  node.visits_for_proof = node.branches[0].next->visits_for_proof;
}

void TreeSearch::TryProof(Node& node, uint64_t solver_nodes) {
  if (proofs_ == Proofs::kNone) return;
  const uint64_t nodes = std::max(kLeastSolverNodes, solver_nodes);
  const auto bounds = solver_.TrySettle(PositionOf(node.state), node.state.lead, nodes);
  if (!bounds) return;
  node.value = node.value.Within(*bounds, node.state.lead);
  node.settled = true;
}

TreeSearch::Branch& TreeSearch::SelectByPuct(Node& node) {
  const float ucb_scale = kExploration * std::sqrt(static_cast<float>(node.visits));
  return *std::ranges::max_element(node.branches, {}, [&](const Branch& branch) {
    const float bonus = ucb_scale * branch.prior / static_cast<float>(1 + branch.visits);
    return Utility(branch.estimate()) + branch.root_noise + (branch.IsSettled() ? 0 : bonus);
  });
}

// Sets the node's value to the mean of its branches, weighted by visits. A branch that is worse
// than the best would not be played, so it is weighted down. But best play wins if any move does,
// so each other branch adds a little to the chance. The network's own estimate counts as one visit.
void TreeSearch::BackUp(Node& node) const {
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
  const float mean = sum.chance / total;
  float of_others = -mean;
  for (const Branch& branch :
       std::span(node.branches).first(std::min(node.branches.size(), kMostBranches))) {
    if (!branch.IsSettled()) of_others += branch.estimate().chance;
  }
  const float independence =
      root_.rules == Rules::kClassic ? kClassicIndependence : kAlternatingIndependence;
  const float chance = 1 - (1 - mean) * std::exp(-independence * std::max(0.0F, of_others));
  const float own_share = 1 / static_cast<float>(node.visits);
  node.value = {std::lerp(chance, node.own.chance, own_share),
                std::lerp(sum.margin / total, node.own.margin, own_share)};
}

void TreeSearch::ConsiderProof(Node& node) {
  if (node.settled || node.visits < node.visits_for_proof) return;
  node.visits_for_proof = 2.0 * node.visits;
  TryProof(node, static_cast<uint64_t>(node.visits_for_proof * kSolverNodesPerVisit));
}

void TreeSearch::Visit(Node& node) {
  ConsiderProof(node);
  if (node.settled) return;
  Branch& branch = SelectByPuct(node);
  if (branch.next == nullptr) {
    Attach(node.state, branch);
    ConsiderProof(*branch.next);
  } else {
    Visit(*branch.next);
  }
  ++node.visits;
  ++branch.visits;
  BackUp(node);
  // The solver has just proven a move that wins, and so will prove this node at once.
  if (branch.next->settled && branch.estimate().chance == 1) TryProof(node, 0);
}

bool TreeSearch::HasRoom() {
  if (!nodes_) return false;
  if (nodes_->arena.used_bytes() < bytes_held_) return true;
  const size_t bytes = (nodes_->arena.used_bytes() / kBytesAtATime + 1) * kBytesAtATime;
  if (!solver_.TryHold(bytes)) return false;
  bytes_held_ = bytes;
  return true;
}

bool TreeSearch::Grow(uint64_t visits) {
  for (uint64_t done = 0; done < visits; ++done) {
    if (done % kVisitsPerCheckpoint == 0) solver_.Checkpoint();
    if (root_branch_.next->settled || !HasRoom()) return false;
    Visit(*root_branch_.next);
  }
  return true;
}

Estimate TreeSearch::EstimateMove(Edge move) {
  Branch& branch = moves_.emplace_back(BranchOf(move));
  Attach({root_.drawn, lead_}, branch);
  return branch.estimate();
}

void TreeSearch::EstimateAllMoves() {
  for (const Edge move : root_.Undrawn()) {
    solver_.Checkpoint();
    if (!HasRoom()) return;
    if (!EstimateOf(move)) EstimateMove(move);
  }
}

void TreeSearch::Freeze() {
  if (!nodes_) return;
  // A copy of a vector takes its memory from the heap, and not from the arena.
  root_branch_.next = &frozen_root_.emplace(*root_branch_.next);
  for (const std::span<Branch> branches : {std::span(frozen_root_->branches), std::span(moves_)}) {
    for (Branch& branch : branches) {
      branch.guess = branch.estimate();
      branch.next = nullptr;
    }
  }
  nodes_.reset();
  solver_.TryHold(0);
}

Estimate TreeSearch::estimate() const { return root_branch_.estimate(); }

std::optional<Estimate> TreeSearch::EstimateOf(Edge move) const {
  const auto found = std::ranges::find(moves_, move, &Branch::edge);
  return found == moves_.end() ? std::nullopt : std::optional(found->estimate());
}

Edge TreeSearch::move(const EdgeSet& avoid) const {
  if (root_branch_.takes_all) return AnswerToOffer(root_, false);
  const auto edge_of = [this](const Branch& branch) {
    return branch.edge ? *branch.edge : AnswerToOffer(root_, !branch.keeps_turn);
  };
  const auto merit = [&](const Branch& branch) {
    const float doubt = kConfidenceWidth / std::sqrt(static_cast<float>(1 + branch.visits));
    return std::pair(
        !avoid.Contains(edge_of(branch)),
        Utility(branch.estimate()) + branch.root_noise - (branch.IsSettled() ? 0 : doubt));
  };
  return edge_of(*std::ranges::max_element(root_branch_.next->branches, {}, merit));
}

}  // namespace pegbox::boxes
