#include "server/games/boxes/network/network_kernel.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>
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
using FloatRow = Weights::FloatRow;
using Shorts = hn::CappedTag<int16_t, 16>;
using Vector = hn::Vec<Shorts>;
constexpr size_t kWidth = Weights::kWidth;

HWY_INLINE Vector Load(const Row& row, size_t at) { return hn::Load(Shorts(), &row[at]); }
HWY_INLINE void Store(Vector values, Row& row, size_t at) { hn::Store(values, Shorts(), &row[at]); }

// Sets `sum` to the sum of the rows.
template <typename... Rows>
HWY_INLINE void Sum(Row& sum, const Row& first, const Rows&... others) {
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Shorts())) {
    Vector total = Load(first, at);
    ((total = hn::SaturatedAdd(total, Load(others, at))), ...);
    Store(total, sum, at);
  }
}

Row Mean(std::span<const Row> rows) {
  const Vector share = hn::Set(Shorts(), static_cast<int16_t>(INT16_MAX / rows.size()));
  Row mean;
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Shorts())) {
    Vector sum = hn::Zero(Shorts());
    for (const Row& row : rows) sum = hn::Add(sum, hn::MulFixedPoint15(Load(row, at), share));
    Store(sum, mean, at);
  }
  return mean;
}

// Each lane of `inputs` is two unsigned bytes, and each of `weights` two signed ones. Returns each
// lane's dot product. Highway has this operation only from version 1.0.5.
HWY_INLINE Vector DotOfPairs(Vector inputs, Vector weights) {
#if HWY_TARGET <= HWY_AVX2
  return Vector{_mm256_maddubs_epi16(inputs.raw, weights.raw)};
#elif HWY_TARGET <= HWY_SSSE3
  return Vector{_mm_maddubs_epi16(inputs.raw, weights.raw)};
#else
  const Vector low_byte = hn::Set(Shorts(), 0xff);
  return hn::Add(hn::Mul(hn::And(inputs, low_byte), hn::ShiftRight<8>(hn::ShiftLeft<8>(weights))),
                 hn::Mul(hn::And(hn::ShiftRight<8>(inputs), low_byte), hn::ShiftRight<8>(weights)));
#endif
}

HWY_INLINE Vector PairInEveryLane(const Workspace::Bytes& bytes, size_t pair) {
  int16_t both = 0;
  std::memcpy(&both, &bytes[2 * pair], sizeof both);
  return hn::Set(Shorts(), both);
}

HWY_INLINE void AddScaled(Vector sum, const Weights::Dense::Half& half, Row& out, size_t at) {
  Store(hn::Add(Load(out, at), hn::MulFixedPoint15(sum, Load(half.output_scale, at))), out, at);
}

// Adds the products of two rows of bytes and the matrix to two rows. Most of the time goes here.
// The sums have names and not indexes because SVE allows no array of vectors.
HWY_INLINE void AddTwoProducts(const Workspace::Bytes* in, const Weights::Dense& dense, Row* out) {
  const size_t lanes = hn::Lanes(Shorts());
  for (size_t x = 0; x < kWidth; x += 3 * lanes) {
    const size_t y = x + lanes;
    const size_t z = y + lanes;
    size_t pair = 0;
    for (const Weights::Dense::Half& half : dense.halves) {
      // NOLINTBEGIN(readability-isolate-declaration): a line is a row.
      Vector x0 = Load(half.start, x), y0 = Load(half.start, y), z0 = Load(half.start, z);
      Vector x1 = x0, y1 = y0, z1 = z0;
      HWY_UNROLL(4)
      for (const Row& weights : half.pairs) {
        const Vector xs = Load(weights, x), ys = Load(weights, y), zs = Load(weights, z);
        // NOLINTEND(readability-isolate-declaration)
        const Vector first = PairInEveryLane(in[0], pair);
        const Vector second = PairInEveryLane(in[1], pair++);
        x0 = hn::Add(x0, DotOfPairs(first, xs)), x1 = hn::Add(x1, DotOfPairs(second, xs));
        y0 = hn::Add(y0, DotOfPairs(first, ys)), y1 = hn::Add(y1, DotOfPairs(second, ys));
        z0 = hn::Add(z0, DotOfPairs(first, zs)), z1 = hn::Add(z1, DotOfPairs(second, zs));
      }
      AddScaled(x0, half, out[0], x), AddScaled(x1, half, out[1], x);
      AddScaled(y0, half, out[0], y), AddScaled(y1, half, out[1], y);
      AddScaled(z0, half, out[0], z), AddScaled(z1, half, out[1], z);
    }
  }
}

// Turns `row` into the matrix's input.
HWY_INLINE void Quantise(const Row& row, const Weights::Dense& dense, Workspace::Bytes& bytes) {
  const hn::Rebind<uint8_t, Shorts> narrow;
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Shorts())) {
    const Vector scaled = hn::MulFixedPoint15(Load(row, at), Load(dense.input_scale, at));
    hn::StoreU(hn::DemoteTo(narrow, hn::Add(scaled, Load(dense.input_zero, at))), narrow,
               &bytes[at]);
  }
}

// Adds the product of each row of bytes and the matrix to its row of `out`, but not the bias.
HWY_NOINLINE void AddProducts(const Workspace::Bytes* in, size_t rows, const Weights::Dense& dense,
                              Row* out) {
  for (size_t row = 0; row < rows; row += 2) AddTwoProducts(&in[row], dense, &out[row]);
}

// Leaves each junction's message in `workspace.junctions`.
void RunJunctions(const Weights::Layer& layer, const LinkGraph& graph, Workspace& workspace) {
  auto& [links, hidden, junctions, inputs] = workspace;
  const size_t count = graph.junctions.size();
  for (size_t j = 0; j < count; ++j) {
    const auto& [members, degree] = graph.junctions[j];
    Row sum = links[members[0]];
    for (int side = 1; side < degree; ++side) Sum(sum, sum, links[members[side]]);
    Quantise(sum, layer.into_junction, inputs[j]);
    Sum(hidden[j], layer.into_junction.bias);
  }
  AddProducts(inputs.data(), count, layer.into_junction, hidden.data());
  for (size_t j = 0; j < count; ++j) {
    Quantise(hidden[j], layer.from_junction, inputs[j]);
    Sum(junctions[j], layer.from_junction.bias);
  }
  AddProducts(inputs.data(), count, layer.from_junction, junctions.data());
}

void RunLayer(const Weights::Layer& layer, const LinkGraph& graph, Workspace& workspace) {
  RunJunctions(layer, graph, workspace);
  auto& [links, hidden, junctions, inputs] = workspace;
  const size_t count = graph.links.size();
  Quantise(Mean({links.data(), count}), layer.from_mean, inputs[0]);
  Sum(hidden[0], layer.from_mean.bias, layer.from_link.bias);
  AddProducts(inputs.data(), 1, layer.from_mean, hidden.data());
  const Row common = hidden[0];

  for (size_t i = 0; i < count; ++i) {
    const auto [first, last] = graph.links[i].ends;
    Quantise(links[i], layer.from_link, inputs[i]);
    Sum(hidden[i], common, junctions[first], junctions[last]);
  }
  AddProducts(inputs.data(), count, layer.from_link, hidden.data());
  for (size_t i = 0; i < count; ++i) {
    Quantise(hidden[i], layer.into_link, inputs[i]);
    Sum(links[i], links[i], layer.into_link.bias);
  }
  AddProducts(inputs.data(), count, layer.into_link, links.data());
}

using Floats = hn::CappedTag<float, 8>;

HWY_INLINE FloatRow ToFloats(const Row& row) {
  FloatRow floats;
  for (size_t at = 0; at < kWidth; ++at) floats[at] = static_cast<float>(row[at]) / Weights::kOne;
  return floats;
}

HWY_INLINE float Dot(const FloatRow& one, const FloatRow& other) {
  auto sum = hn::Zero(Floats());
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
    sum = hn::MulAdd(hn::Load(Floats(), &one[at]), hn::Load(Floats(), &other[at]), sum);
  }
  return hn::GetLane(hn::SumOfLanes(Floats(), sum));
}

HWY_INLINE void AddProduct(const FloatRow& in, const Weights::Head::Matrix& matrix, FloatRow& out) {
  for (size_t i = 0; i < kWidth; ++i) {
    for (size_t at = 0; at < kWidth; at += hn::Lanes(Floats())) {
      const auto sum = hn::MulAdd(hn::Set(Floats(), in[i]), hn::Load(Floats(), &matrix[i][at]),
                                  hn::Load(Floats(), &out[at]));
      hn::Store(sum, Floats(), &out[at]);
    }
  }
}

// `points` are the boxes that a move wins or gives at once, which the network need not learn.
HWY_INLINE NetworkOutput OutputOf(const FloatRow& row, const Weights::Head::Outputs& outputs,
                                  float margin_scale, int points) {
  const auto gained = static_cast<float>(points);
  const float raw = Dot(row, outputs[2]);
  const float per_box = (raw + std::sqrt(raw * raw + 1)) / 2;  // Always above zero.
  return {gained + Dot(row, outputs[0]) * margin_scale, Dot(row, outputs[1]) + per_box * gained,
          per_box};
}

NetworkOutputs RunHead(const Weights::Head& head, const LinkGraph& graph, Workspace& workspace) {
  const std::span summaries(workspace.hidden.data(), graph.links.size());
  for (size_t i = 0; i < summaries.size(); ++i) {
    Quantise(workspace.links[i], head.summary, workspace.inputs[i]);
    Sum(summaries[i], head.summary.bias);
  }
  AddProducts(workspace.inputs.data(), summaries.size(), head.summary, summaries.data());
  Row most;
  for (size_t at = 0; at < kWidth; at += hn::Lanes(Shorts())) {
    Vector highest = hn::Zero(Shorts());
    for (Row& summary : summaries) {
      Store(hn::Max(Load(summary, at), hn::Zero(Shorts())), summary, at);
      highest = hn::Max(highest, Load(summary, at));
    }
    Store(highest, most, at);
  }

  const float margin_scale = std::sqrt(static_cast<float>(graph.open_boxes));
  NetworkOutputs outputs;
  outputs.of_links.reserve(summaries.size());
  for (size_t i = 0; i < summaries.size(); ++i) {
    outputs.of_links.push_back(OutputOf(ToFloats(summaries[i]), head.link_outputs, margin_scale,
                                        graph.links[i].payoff.points));
  }
  FloatRow position = head.position_bias;
  AddProduct(ToFloats(Mean(summaries)), head.position_from_mean, position);
  AddProduct(ToFloats(most), head.position_from_max, position);
  for (float& activation : position) activation = std::max(activation, 0.0F);
  outputs.of_position = OutputOf(position, head.position_outputs, margin_scale, 0);
  return outputs;
}

NetworkOutputs RunNetwork(const Weights& weights, const LinkGraph& graph, const Features& features,
                          Workspace& workspace) {
  assert(!graph.links.empty());
  Row common = {};
  for (const Feature feature : features.of_position) Sum(common, common, weights.features[feature]);
  for (size_t i = 0; i < graph.links.size(); ++i) {
    Row link = common;
    for (const Feature feature : features.of_links[i]) Sum(link, link, weights.features[feature]);
    Sum(workspace.links[i], link);
  }
  workspace.junctions[LinkGraph::kNoJunction] = {};
  for (const Weights::Layer& layer : weights.layers) RunLayer(layer, graph, workspace);
  return RunHead(weights.head, graph, workspace);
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
