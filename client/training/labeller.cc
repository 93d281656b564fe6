#include "client/training/labeller.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/games/boxes/rules/captures.h"

namespace pegbox::boxes {
namespace {

// The root noise, which varies the games among moves that seem about as good.
constexpr float kVariety = 0.04F;
// One move in this many is not the search's, so that the network sees what follows a mistake.
constexpr int kMovesPerExperiment = 20;
// A turn with more links than this gets fewer visits, and is not always kept as an example. It
// costs more, and teaches less: hardly any move there changes the result.
constexpr int kLinksWorthFullEffort = 60;
// About how many of an example's moves get a label, besides those that the search compares.
constexpr int kMovesLabelled = 36;
// How many of a turn's moves ProveWinners() proves.
constexpr size_t kMovesProven = 3;

Estimate Between(Estimate from, Estimate to, float part) {
  return {std::lerp(from.chance, to.chance, part), std::lerp(from.margin, to.margin, part)};
}

bool KnowsEveryMove(const Turn& turn, Solver& solver) {
  return std::ranges::all_of(turn.graph.links, [&](const LinkGraph::Link& link) {
    return solver.Known(turn.position, link.edge).IsExact();
  });
}

}  // namespace

Labeller::Labeller(const LabelOptions& options, Rules rules, const Network* network,
                   std::span<const TableFile* const> books, uint64_t seed, ExampleWriter& examples)
    : options_(options),
      network_(network),
      books_(books),
      self_play_(rules, network, seed),
      examples_(examples) {}

void Labeller::LabelGame() {
  Solver solver({.transpositions = &transpositions_,
                 .scratch_bytes = kGiB,
                 .files = books_,
                 .network = network_,
                 .tree_bytes = kGiB},
                worker_);
  Turn turn = self_play_.Opening(options_.start);
  const int solved_from = self_play_.Roll(options_.solved_from.first, options_.solved_from.second);
  while (turn.graph.AttachedLinks() > solved_from && KnowsEveryMove(turn, solver)) {
    AddExact(turn, solver);
    turn = self_play_.Next(turn);
  }

  std::vector<SearchedTurn> searched;
  std::optional<TreeSearch> tree;
  while (turn.graph.AttachedLinks() > solved_from) {
    if (std::ssize(searched) == options_.turns) return AddSearched(searched, std::nullopt, solver);
    if (!tree) {
      const auto seed = static_cast<uint64_t>(self_play_.Roll(0, 1 << 30));
      tree.emplace(turn.position, turn.lead,
                   TreeSearch::Options{.root_noise = kVariety, .seed = seed, .calibrated = false},
                   solver);
    }
    turn = Play(searched.emplace_back(Search(turn, *tree)), *tree);
  }
  AddSearched(searched, AddExact(turn, solver), solver);
  AddExactLines(turn, solver);
}

Estimate Labeller::AddExact(const Turn& turn, Solver& solver) {
  if (turn.graph.links.empty()) return Estimate::Exactly(0, turn.lead);
  solver.Expect(turn.position);
  const Estimate label = Estimate::Exactly(solver.Margin(turn.position), turn.lead);
  std::vector<Estimate> of_links;
  of_links.reserve(turn.graph.links.size());
  for (const LinkGraph::Link& link : turn.graph.links) {
    of_links.push_back(Estimate::Exactly(solver.MarginOf(turn.position, link.edge), turn.lead));
  }
  examples_.Add(turn.graph, turn.lead, true, label, of_links);
  return label;
}

// The positions that follow cost little once the first is solved.
void Labeller::AddExactLines(const Turn& first, Solver& solver) {
  const int last_links = std::max(0, first.graph.AttachedLinks() - options_.depth);
  for (int line = 0; line < options_.lines; ++line) {
    for (Turn turn = first; turn.graph.AttachedLinks() > last_links;) {
      turn = self_play_.Next(turn);
      AddExact(turn, solver);
    }
  }
}

Labeller::SearchedTurn Labeller::Search(const Turn& turn, TreeSearch& tree) {
  const std::vector<LinkGraph::Link>& links = turn.graph.links;
  const int count = static_cast<int>(links.size());
  const double effort = std::min(1.0, std::pow(1.0 * kLinksWorthFullEffort / count, 3));
  SearchedTurn searched = {turn, {}, std::vector(links.size(), kNoLabel)};
  searched.is_example = self_play_.Roll(0, 999) < 1000 * effort;

  tree.SetRoot(turn.position, turn.lead);
  EdgeSet labelled;
  for (const LinkGraph::Link& link : links) {
    if (!searched.is_example || self_play_.Roll(1, count) > kMovesLabelled) continue;
    tree.EstimateMove(link.edge);
    labelled.Add(link.edge);
  }
  tree.SetRoot(turn.position, turn.lead);
  tree.Grow(static_cast<uint64_t>(options_.visits * effort));

  const std::vector<EstimatedMove> ranking = tree.Ranking();
  const auto index_of = [&](Edge move) -> size_t {
    return std::ranges::find(links, move, &LinkGraph::Link::edge) - links.begin();
  };
  searched.of_position = tree.estimate();
  searched.best_chance = ranking.front().estimate.chance;
  searched.played = self_play_.Roll(1, kMovesPerExperiment) == 1 ? self_play_.NetworkChoice(turn)
                                                                 : index_of(ranking.front().move);
  for (size_t rank = 0; rank < ranking.size(); ++rank) {
    const auto [move, estimate] = ranking[rank];
    if (index_of(move) < links.size() && (rank < 4 || labelled.Contains(move))) {
      searched.of_links[index_of(move)] = estimate;
    }
  }
  if (searched.played != index_of(ranking.front().move)) {
    searched.of_links[searched.played] = tree.EstimateMove(links[searched.played].edge);
  }
  return searched;
}

Turn Labeller::Play(SearchedTurn& searched, TreeSearch& tree) {
  Position position = searched.turn.position;
  int lead = searched.turn.lead;
  searched.keeps_turn = true;
  for (Edge move = searched.turn.graph.links[searched.played].edge;;
       move = tree.Ranking().front().move) {
    const int won = position.BoxesWonBy(move);
    position.drawn.Add(move);
    searched.gain += searched.keeps_turn ? won : -won;
    lead += won;
    if (!KeepsTurn(position.rules, won)) {
      lead = -lead;
      searched.keeps_turn = !searched.keeps_turn;
    }
    if (position.rules != Rules::kClassic || !HasBoxOnOffer(position)) return {position, lead};
    tree.SetRoot(position, lead);
  }
}

void Labeller::ProveWinners(SearchedTurn& searched, Solver& solver) {
  const auto& [position, lead, graph] = searched.turn;
  std::vector<size_t> order(graph.links.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t i) { return searched.of_links[i].chance; });
  // The search's favourites are tried first, since one that wins also proves the position.
  bool wins = false;
  for (const size_t i : std::span(order).first(std::min(order.size(), kMovesProven))) {
    wins = solver.Reaches(position, graph.links[i].edge, 1 - lead) || wins;
  }
  const Bounds margin = wins ? Bounds{1 - lead, graph.open_boxes}
                             : solver.TrySettle(position, lead, UINT32_MAX).value();
  searched.of_position = searched.of_position.Within(margin, lead);
  for (size_t i = 0; i < graph.links.size(); ++i) {
    Estimate& label = searched.of_links[i];
    const Bounds known =
        solver.Known(position, graph.links[i].edge).With({-kMaxBoxes, margin.upper});
    if (label.chance >= 0) label = label.Within(known, lead);
  }
}

// TD(lambda): a label is partly what the search found, and partly the next turn's label, so the
// game's true result reaches back to its opening. That stops at a move which the search thought a
// mistake, as in Watkins's Q(lambda).
void Labeller::AddSearched(std::vector<SearchedTurn>& turns, std::optional<Estimate> outcome,
                           Solver& solver) {
  std::ranges::reverse(turns);
  for (SearchedTurn& searched : turns) {
    Estimate& of_move = searched.of_links[searched.played];
    if (outcome) {
      const Estimate later = outcome->Before(searched.gain, searched.keeps_turn);
      // The nearer the solver's reach, the more a search knows, and the less one game adds.
      const auto links = static_cast<float>(searched.turn.graph.AttachedLinks());
      const Estimate corrected =
          Between(of_move, later, options_.lambda * std::clamp(links / 20 - 1.2F, 0.3F, 1.0F));
      if (of_move.chance >= searched.best_chance - kVariety) {
        // The position is lost only if this move loses, and every other move too.
        Estimate& of_position = searched.of_position;
        const float others_lose = of_position.chance > of_move.chance
                                      ? (1 - of_position.chance) / (1 - of_move.chance)
                                      : 1;
        of_position = {1 - others_lose * (1 - corrected.chance), corrected.margin};
      }
      of_move = corrected;
    }
    if (searched.turn.graph.AttachedLinks() <= options_.winner_from) ProveWinners(searched, solver);
    outcome = searched.of_position;
    if (!searched.is_example) continue;
    examples_.Add(searched.turn.graph, searched.turn.lead, false, searched.of_position,
                  searched.of_links);
  }
}

}  // namespace pegbox::boxes
