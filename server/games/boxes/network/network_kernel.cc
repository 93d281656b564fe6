#include "server/games/boxes/network/network_kernel.h"

#include <cassert>
#include <cmath>
#include <span>

#include "server/base/vector_dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/games/boxes/network/network_kernel.cc"
#include <hwy/foreach_target.h>  // Includes this file again for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pegbox::boxes::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Row = Weights::Row;
using Matrix = Weights::Matrix;
using Floats = hn::CappedTag<float, 16>;
constexpr size_t kWidth = Weights::kWidth;

HWY_INLINE auto Load(const Row& row, size_t at) { return hn::Load(Floats(), &row[at]); }
HWY_INLINE void Store(hn::Vec<Floats> values, Row& row, size_t at) {
  hn::Store(values, Floats(), &row[at]);
}

HWY_INLINE void Add(const Row& row, Row& sum) {
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
    Store(hn::Add(Load(sum, at), Load(row, at)), sum, at);
  }
}

HWY_INLINE void KeepMost(const Row& row, Row& most) {
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
    Store(hn::Max(Load(most, at), Load(row, at)), most, at);
  }
}

HWY_INLINE void Rectify(Row& row) { KeepMost(Row{}, row); }

HWY_INLINE float Dot(const Row& one, const Row& other) {
  auto sum = hn::Zero(Floats());
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
    sum = hn::MulAdd(Load(one, at), Load(other, at), sum);
  }
  return hn::GetLane(hn::SumOfLanes(Floats(), sum));
}

Row Mean(std::span<const Row> rows) {
  Row sum = {};
  for (const Row& row : rows) Add(row, sum);
  const auto share = hn::Set(Floats(), 1 / static_cast<float>(rows.size()));
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
    Store(hn::Mul(Load(sum, at), share), sum, at);
  }
  return sum;
}

// Adds the product of each input row and the matrix to its output row. Nearly all the time goes
// here. Four rows of three vectors are twelve sums, which with their operands fill the sixteen
// registers of AVX2. They have names and not indexes because SVE allows no array of vectors.
HWY_INLINE void AddFourProducts(const Row* in, const Matrix& matrix, Row* out) {
  const size_t lanes = hn::Lanes(Floats());
  for (size_t x = 0; x < kWidth; x += 3 * lanes) {
    const size_t y = x + lanes;
    const size_t z = y + lanes;
    // NOLINTBEGIN(readability-isolate-declaration): a line is a row.
    auto x0 = Load(out[0], x), y0 = Load(out[0], y), z0 = Load(out[0], z);
    auto x1 = Load(out[1], x), y1 = Load(out[1], y), z1 = Load(out[1], z);
    auto x2 = Load(out[2], x), y2 = Load(out[2], y), z2 = Load(out[2], z);
    auto x3 = Load(out[3], x), y3 = Load(out[3], y), z3 = Load(out[3], z);
    for (size_t i = 0; i < kWidth; ++i) {
      const auto xs = Load(matrix[i], x), ys = Load(matrix[i], y), zs = Load(matrix[i], z);
      // NOLINTEND(readability-isolate-declaration)
      auto input = hn::Set(Floats(), in[0][i]);
      x0 = hn::MulAdd(input, xs, x0), y0 = hn::MulAdd(input, ys, y0),
      z0 = hn::MulAdd(input, zs, z0);
      input = hn::Set(Floats(), in[1][i]);
      x1 = hn::MulAdd(input, xs, x1), y1 = hn::MulAdd(input, ys, y1),
      z1 = hn::MulAdd(input, zs, z1);
      input = hn::Set(Floats(), in[2][i]);
      x2 = hn::MulAdd(input, xs, x2), y2 = hn::MulAdd(input, ys, y2),
      z2 = hn::MulAdd(input, zs, z2);
      input = hn::Set(Floats(), in[3][i]);
      x3 = hn::MulAdd(input, xs, x3), y3 = hn::MulAdd(input, ys, y3),
      z3 = hn::MulAdd(input, zs, z3);
    }
    Store(x0, out[0], x), Store(y0, out[0], y), Store(z0, out[0], z);
    Store(x1, out[1], x), Store(y1, out[1], y), Store(z1, out[1], z);
    Store(x2, out[2], x), Store(y2, out[2], y), Store(z2, out[2], z);
    Store(x3, out[3], x), Store(y3, out[3], y), Store(z3, out[3], z);
  }
}

HWY_INLINE void AddProduct(const Row& in, const Matrix& matrix, Row& out) {
  const size_t lanes = hn::Lanes(Floats());
  for (size_t x = 0; x < kWidth; x += 3 * lanes) {
    auto xs = Load(out, x);
    auto ys = Load(out, x + lanes);
    auto zs = Load(out, x + 2 * lanes);
    for (size_t i = 0; i < kWidth; ++i) {
      const auto input = hn::Set(Floats(), in[i]);
      xs = hn::MulAdd(input, Load(matrix[i], x), xs);
      ys = hn::MulAdd(input, Load(matrix[i], x + lanes), ys);
      zs = hn::MulAdd(input, Load(matrix[i], x + 2 * lanes), zs);
    }
    Store(xs, out, x), Store(ys, out, x + lanes), Store(zs, out, x + 2 * lanes);
  }
}

void AddProducts(std::span<const Row> in, const Matrix& matrix, std::span<Row> out) {
  size_t row = 0;
  for (; row + 4 <= in.size(); row += 4) AddFourProducts(&in[row], matrix, &out[row]);
  for (; row < in.size(); ++row) AddProduct(in[row], matrix, out[row]);
}

void RunLayer(const Weights::Layer& layer, const LinkGraph& graph, Workspace& workspace) {
  const std::span links(workspace.links.data(), graph.links.size());
  const std::span spare(workspace.spare.data(), graph.links.size());
  const std::span hidden(workspace.hidden.data(), graph.junctions.size());
  auto& junctions = workspace.junctions;
  for (size_t j = 0; j < hidden.size(); ++j) {
    const auto& [members, degree] = graph.junctions[j];
    junctions[j] = links[members[0]];
    for (int side = 1; side < degree; ++side) Add(links[members[side]], junctions[j]);
    hidden[j] = layer.junction_bias;
  }
  AddProducts({junctions.data(), hidden.size()}, layer.into_junction, hidden);
  for (size_t j = 0; j < hidden.size(); ++j) {
    Rectify(hidden[j]);
    junctions[j] = {};
  }
  AddProducts(hidden, layer.from_junction, junctions);
  junctions[LinkGraph::kNoJunction] = {};

  Row common = layer.link_bias;
  AddProduct(Mean(links), layer.from_mean, common);
  for (size_t i = 0; i < links.size(); ++i) {
    spare[i] = common;
    for (const uint8_t end : graph.links[i].ends) Add(junctions[end], spare[i]);
  }
  AddProducts(links, layer.from_link, spare);
  for (Row& row : spare) Rectify(row);
  AddProducts(spare, layer.into_link, links);
}

// `points` are the boxes that a move wins or gives at once, which the network need not learn.
NetworkOutput OutputOf(const Row& row, const Weights::Outputs& outputs, const LinkGraph& graph,
                       int points) {
  const auto gained = static_cast<float>(points);
  const float raw = Dot(row, outputs[2]);
  const float per_box = (raw + std::sqrt(raw * raw + 1)) / 2;  // Always above zero.
  return {gained + Dot(row, outputs[0]) * std::sqrt(static_cast<float>(graph.open_boxes)),
          Dot(row, outputs[1]) + per_box * gained, per_box};
}

NetworkOutputs RunHead(const Weights::Head& head, const LinkGraph& graph,
                       std::span<const Row> links, std::span<Row> summaries) {
  for (Row& row : summaries) row = head.summary_bias;
  AddProducts(links, head.summary, summaries);
  NetworkOutputs outputs;
  outputs.of_links.reserve(links.size());
  Row most = {};
  for (size_t i = 0; i < links.size(); ++i) {
    Rectify(summaries[i]);
    KeepMost(summaries[i], most);
    outputs.of_links.push_back(
        OutputOf(summaries[i], head.link_outputs, graph, graph.links[i].payoff.points));
  }
  Row position = head.position_bias;
  AddProduct(Mean(summaries), head.position_from_mean, position);
  AddProduct(most, head.position_from_most, position);
  Rectify(position);
  outputs.of_position = OutputOf(position, head.position_outputs, graph, 0);
  return outputs;
}

NetworkOutputs RunNetwork(const Weights& weights, const LinkGraph& graph, const Features& features,
                          Workspace& workspace) {
  assert(!graph.links.empty());
  const std::span links(workspace.links.data(), graph.links.size());

  Row common = {};
  for (const Feature feature : features.of_position) Add(weights.features[feature], common);
  for (size_t i = 0; i < links.size(); ++i) {
    links[i] = common;
    for (const Feature feature : features.of_links[i]) Add(weights.features[feature], links[i]);
  }
  for (const Weights::Layer& layer : weights.layers) RunLayer(layer, graph, workspace);
  return RunHead(weights.head, graph, links, {workspace.spare.data(), links.size()});
}

}  // namespace pegbox::boxes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pegbox::boxes {

NetworkOutputs RunNetwork(const Weights& weights, const LinkGraph& graph, const Features& features,
                          Workspace& workspace) {
  return PEGBOX_DISPATCH(RunNetwork)(weights, graph, features, workspace);
}

}  // namespace pegbox::boxes
#endif
