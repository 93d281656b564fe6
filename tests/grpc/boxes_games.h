// Games of Dots and Boxes as messages, beside the plain reference's copy of them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "pegbox/v1/boxes.pb.h"
#include "tests/reference/plain_boxes.h"

namespace pegbox::rpc {

// A random game, both as a request and as the reference has replayed it.
template <typename Request>
struct RandomGame {
  RandomGame(int rows, int columns, bool classic, int undrawn, std::mt19937& random)
      : plain(rows, columns, classic) {
    request.set_rows(rows);
    request.set_columns(columns);
    request.set_rules(classic ? v1::BOXES_RULES_CLASSIC : v1::BOXES_RULES_ALTERNATING);
    std::vector<int> edges(plain.drawn.size());
    std::iota(edges.begin(), edges.end(), 0);
    std::shuffle(edges.begin(), edges.end(), random);
    edges.resize(edges.size() - undrawn);
    for (const int edge : edges) {
      plain.Play(edge);
      request.add_moves()->set_index(edge);
    }
  }

  plain::BoxesGame plain;
  Request request;
};

inline plain::BoxesGame After(plain::BoxesGame game, const v1::Edge& edge) {
  const auto index = static_cast<int>(edge.index());
  EXPECT_LT(edge.from_dot(), edge.to_dot());
  EXPECT_EQ(game.EdgeBetween(static_cast<int>(edge.from_dot()), static_cast<int>(edge.to_dot())),
            index);
  game.Play(index);
  return game;
}

template <typename Message>
std::array<int, 2> ScoresOf(const Message& message) {
  return {message.first_score(), message.second_score()};
}

inline int FinalLead(const plain::BoxesGame& game) {
  const auto [first, second] = game.FinalScores();
  return first - second;
}

// Nothing unless every field says that the lead is proven.
inline std::optional<int> ProvenLead(const v1::Outlook& outlook) {
  const bool meet = outlook.has_lowest_lead() && outlook.has_highest_lead() &&
                    outlook.lowest_lead() == outlook.highest_lead();
  return meet && outlook.proven() ? std::optional(outlook.lowest_lead()) : std::nullopt;
}

}  // namespace pegbox::rpc
