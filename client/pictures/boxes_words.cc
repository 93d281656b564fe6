#include "client/pictures/boxes_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "client/pictures/boxes.h"

namespace pegbox::pictures {
namespace {

struct KindWords {
  std::string_view symbol;
  std::string_view name;
};

// In the order of MoveKind.
constexpr std::array<KindWords, 7> kKindWords = {{{"x", "capture"},
                                                  {"d", "double-deal"},
                                                  {"?", "ignores a box"},
                                                  {".", "safe"},
                                                  {"s", "short sacrifice"},
                                                  {"L", "opens a loop"},
                                                  {"C", "opens a long chain"}}};

std::string Lengths(const std::vector<boxes::Part>& parts, boxes::PartKind kind) {
  std::vector<size_t> lengths;
  for (const boxes::Part& part : parts) {
    if (part.kind == kind) lengths.push_back(part.boxes.size());
  }
  std::ranges::sort(lengths, std::greater());
  std::vector<std::string> words;
  for (size_t i = 0; i < lengths.size();) {
    const auto count = static_cast<size_t>(std::ranges::count(lengths, lengths[i]));
    const bool many = count > 3;
    words.push_back(many ? fmt::format("{} ({} times)", lengths[i], count)
                         : std::to_string(lengths[i]));
    i += many ? count : 1;
  }
  return words.empty() ? "none" : fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace

std::string Signed(LeadBounds lead) {
  if (lead.proven()) return Signed(lead.lowest);
  return fmt::format("{}..{}", Signed(lead.lowest), Signed(lead.highest));
}

std::optional<Estimate> EstimateWithin(LeadBounds bounds, double lead, double win_chance) {
  if (bounds.proven() || !std::isfinite(lead) || !std::isfinite(win_chance)) return std::nullopt;
  constexpr double kLeastDoubt = 0.001;
  const double chance = bounds.lowest > 0    ? 1
                        : bounds.highest < 0 ? 0
                                             : std::clamp(win_chance, kLeastDoubt, 1 - kLeastDoubt);
  return Estimate{std::max<double>(bounds.lowest, std::min<double>(lead, bounds.highest)), chance};
}

std::string EstimatedLead(Estimate estimate) {
  return std::abs(estimate.lead) < 0.05 ? "0.0" : fmt::format("{:+.1f}", estimate.lead);
}

std::string WinChance(Estimate estimate) {
  const long percent = std::lround(100 * estimate.win_chance);
  if (percent == 0 && estimate.win_chance > 0) return "<1%";
  if (percent == 100 && estimate.win_chance < 1) return ">99%";
  return fmt::format("{}%", percent);
}

std::string Brief(Estimate estimate) {
  return fmt::format("~{}, {}", EstimatedLead(estimate), WinChance(estimate));
}

std::string Sentence(Estimate of_first_player) {
  return fmt::format("Estimate for the first player: a final lead of about {}, and {} to win.",
                     EstimatedLead(of_first_player), WinChance(of_first_player));
}

std::string_view Name(boxes::MoveKind kind) { return kKindWords[static_cast<size_t>(kind)].name; }

std::string_view Symbol(boxes::MoveKind kind) {
  return kKindWords[static_cast<size_t>(kind)].symbol;
}

std::string PartsSummary(const boxes::Position& position) {
  const std::vector<boxes::Part> parts = PartsOf(position);
  return fmt::format("Chain lengths: {}. Loop lengths: {}. Safe edges: {}.",
                     Lengths(parts, boxes::PartKind::kChain),
                     Lengths(parts, boxes::PartKind::kLoop), SafeEdgeCount(position));
}

std::vector<std::string> Wrap(std::string_view text, size_t columns) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    size_t end = std::min(text.find('\n'), text.size());
    if (end > columns) {
      const size_t space = text.rfind(' ', columns);
      end = std::min(end, space != std::string_view::npos ? space : text.find(' '));
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace pegbox::pictures
