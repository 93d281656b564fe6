// The graph that a network sees, its arithmetic on every vector target, and its file.
#include "server/games/boxes/network/network.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <fstream>
#include <numeric>

#include "server/base/error.h"
#include "server/base/vector_target.h"
#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/symmetry.h"
#include "tests/boxes/networks.h"
#include "tests/boxes/positions.h"

namespace pegbox::boxes {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Position QuietPosition(const Grid& grid, Rules rules, int undrawn, std::mt19937& random) {
  while (true) {
    Position position = RandomPosition(grid, rules, undrawn, random() % 3 != 0, random);
    if (rules == Rules::kClassic) TakeAllBoxes(position);
    if (position.UndrawnCount() > 0) return position;
  }
}

std::string ContentsOf(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// The network as docs/methods.md gives it, a number at a time, with weights read in file order. Its
// sums are wide, so it differs from a kernel whose 16 bits overflow.
class PlainNetwork {
 public:
  using Row = std::vector<double>;
  using Rows = std::vector<Row>;

  PlainNetwork(const std::string& path, const LinkGraph& graph) : bytes_(ContentsOf(path)) {
    const Features features(graph);
    const Rows table = Read<int16_t>(kFeatureCount);
    for (const Features::OfLink& of_link : features.of_links) {
      Row& link = links_.emplace_back(kWidth);
      for (const Feature feature : of_link) link = Sum(link, table[feature]);
      for (const Feature feature : features.of_position) link = Sum(link, table[feature]);
    }
    for (int layer = 0; layer < bytes_[12]; ++layer) RunLayer(graph);

    const Dense summary = ReadDense();
    const std::array matrices = {Read<float>(kWidth), Read<float>(kWidth)};
    Row position = Read<float>(1)[0];
    const std::array outputs = {Read<float>(3), Read<float>(3)};
    Row most(kWidth);
    for (size_t i = 0; i < links_.size(); ++i) {
      links_[i] = Rectified(Times(links_[i], summary));
      for (int k = 0; k < kWidth; ++k) most[k] = std::max(most[k], links_[i][k]);
      Output(Sum(Row(kWidth), links_[i], 1 / kOne), outputs[0], graph.open_boxes,
             graph.links[i].payoff.points);
    }
    const Row mean = Mean();
    for (int k = 0; k < kWidth; ++k) {
      position = Sum(Sum(position, matrices[0][k], mean[k] / kOne), matrices[1][k], most[k] / kOne);
    }
    Output(Rectified(position), outputs[1], graph.open_boxes, 0);
  }

  // The three numbers of each link's forecast, and then the position's.
  const Row& numbers() const { return numbers_; }

 private:
  static constexpr int kWidth = 48;
  static constexpr double kOne = 256;

  struct Dense {
    // The inputs' scales and zeros, and the bias.
    Rows head;
    // For each half: its starts and scales, and its bytes as they lie.
    std::array<std::pair<Rows, Rows>, 2> halves;
  };

  template <typename Number>
  Rows Read(int count) {
    Rows rows(count);
    for (Row& row : rows) {
      for (Number weight = 0; row.size() < kWidth; offset_ += sizeof weight) {
        std::memcpy(&weight, &bytes_.at(offset_), sizeof weight);
        row.push_back(weight);
      }
    }
    return rows;
  }
  Dense ReadDense() {
    return {Read<int16_t>(3),
            {{{Read<int16_t>(2), Read<int8_t>(kWidth / 2)},
              {Read<int16_t>(2), Read<int8_t>(kWidth / 2)}}}};
  }

  static double Scaled(double number, double scale) {
    return std::floor(number * scale / 32768 + 0.5);
  }
  static Row Sum(Row one, const Row& other, double share = 1) {
    for (int k = 0; k < kWidth; ++k) one[k] += share * other[k];
    return one;
  }
  static Row Times(const Row& row, const Dense& dense) {
    Row product = dense.head[2];
    for (int first = 0; const auto& [scales, bytes] : dense.halves) {
      for (int output = 0; output < kWidth; ++output) {
        double sum = scales[0][output];
        for (int i = 0; i < kWidth / 2; ++i) {
          const int k = first + i;
          const int at = 2 * (i / 2 * kWidth + output) + i % 2;
          sum += std::clamp(Scaled(row[k], dense.head[0][k]) + dense.head[1][k], 0.0, 255.0) *
                 bytes[at / kWidth][at % kWidth];
        }
        product[output] += Scaled(sum, scales[1][output]);
      }
      first += kWidth / 2;
    }
    return product;
  }
  static Row Rectified(Row row) {
    for (double& number : row) number = std::max(number, 0.0);
    return row;
  }
  Row Mean() const {
    const size_t share = 32767 / links_.size();
    Row mean(kWidth);
    for (const Row& link : links_) {
      for (int k = 0; k < kWidth; ++k) mean[k] += Scaled(link[k], static_cast<double>(share));
    }
    return mean;
  }

  void RunLayer(const LinkGraph& graph) {
    const std::array matrices = {ReadDense(), ReadDense(), ReadDense(), ReadDense(), ReadDense()};
    Rows junctions(LinkGraph::kNoJunction + 1, Row(kWidth));
    for (size_t i = 0; i < links_.size(); ++i) {
      for (const int end : graph.links[i].ends) junctions[end] = Sum(junctions[end], links_[i]);
    }
    for (size_t j = 0; j < graph.junctions.size(); ++j) {
      junctions[j] = Times(Rectified(Times(junctions[j], matrices[0])), matrices[1]);
    }
    junctions.back() = Row(kWidth);
    const Row common = Times(Mean(), matrices[2]);
    for (size_t i = 0; i < links_.size(); ++i) {
      Row hidden = Sum(common, Times(links_[i], matrices[3]));
      for (const int end : graph.links[i].ends) hidden = Sum(hidden, junctions[end]);
      links_[i] = Sum(links_[i], Times(Rectified(hidden), matrices[4]));
    }
  }

  void Output(const Row& row, const Rows& outputs, int boxes, int points) {
    const auto raw = [&](int n) {
      return std::inner_product(row.begin(), row.end(), outputs[n].begin(), 0.0);
    };
    const double per_box = (raw(2) + std::hypot(raw(2), 1)) / 2;
    numbers_.insert(numbers_.end(),
                    {points + raw(0) * std::sqrt(boxes), raw(1) + per_box * points, per_box});
  }

  std::string bytes_;
  size_t offset_ = 20;
  Rows links_;
  Row numbers_;
};

TEST(LinkGraph, ItsMovesAreEnoughForBestPlay) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Position position = QuietPosition(
        Grid(2 + trial % 3, 4), kBothRules[trial % 4 == 0 ? 0 : 1], 8 + trial % 7, random);
    int best = -kMaxBoxes;
    for (const LinkGraph::Link& link : LinkGraph(position).links) {
      Position after = position.After(link.edge);
      if (position.rules == Rules::kClassic) TakeAllBoxes(after);
      const int margin = PlainTable(after).Margin();
      best = std::max(best, link.payoff.Apply({margin, margin}).lower);
    }
    ASSERT_EQ(best, PlainTable(position).Margin()) << Describe(position);
  }
}

TEST(Network, EveryTargetMatchesThePlainArithmetic) {
  const Network network(kTinyNetwork);
  std::mt19937 random(2);
  for (const auto& [side, undrawn] : {std::pair{1, 4}, {3, 13}, {5, 38}, {7, 66}, {10, 220}}) {
    for (const Rules rules : kBothRules) {
      const LinkGraph graph(QuietPosition(Grid(side, side), rules, undrawn, random));
      const PlainNetwork plain(kTinyNetwork, graph);
      for (const int64_t target : VectorTargets()) {
        const ScopedVectorTarget scoped(target);
        auto [of_position, outputs] = network.Evaluate(graph);
        outputs.push_back(of_position);
        std::vector<double> numbers;
        for (const auto [margin, log_odds, per_box] : outputs) {
          numbers.insert(numbers.end(), {margin, log_odds, per_box});
        }
        ASSERT_THAT(numbers, ::testing::Pointwise(::testing::DoubleNear(1e-3), plain.numbers()))
            << VectorTargetName(target);
      }
    }
  }
}

TEST(Network, JudgesMirrorImagesAlike) {
  const Network network(kTinyNetwork);
  std::mt19937 random(3);
  for (int trial = 0; trial < 40; ++trial) {
    const Position position = QuietPosition(Grid(6, 6), kBothRules[trial % 2], 40 + trial, random);
    Position image = {position.grid, position.rules};
    for (const Edge edge : position.drawn)
      image.drawn.Add(Image(position.grid, 1 + trial % 7, edge));
    ASSERT_EQ(network.Evaluate(LinkGraph(position)).of_position,
              network.Evaluate(LinkGraph(image)).of_position)
        << Describe(position);
  }
}

// PyTorch made these weights, so this fails if the two read them differently.
TEST(Network, TheTinyOneKnowsWhoWinsMostEndgames) {
  const Network network(kTinyNetwork);
  std::mt19937 random(4);
  int right = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Position position = RandomEndgame(Grid(3, 3), random);
    const bool wins = network.Evaluate(LinkGraph(position)).of_position.log_odds > 0;
    right += wins == (PlainTable(position).Margin() > 0) ? 1 : 0;
  }
  EXPECT_GE(right, 80);
}

TEST(Network, RefusesAFileThatIsNotSound) {
  const std::string sound = ContentsOf(kTinyNetwork);
  const auto changed = [&](size_t at, char to) { return std::string(sound).replace(at, 1, 1, to); };
  const std::string path = ::testing::TempDir() + "pegbox-" + std::to_string(getpid()) + ".weights";
  for (const auto& [contents, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "not a file of pegbox's weights"},
           {changed(0, 'p'), "not a file of"},
           {changed(8, 1), "format version 1"},
           {changed(15, '\xff'), "bytes, not"},
           {sound.substr(0, 5000), "has 5000 bytes"},
           {sound + "\n", "bytes, not"},
           {changed(9000, static_cast<char>(~sound[9000])), "damaged"}}) {
    std::ofstream(path, std::ios::binary) << contents;
    EXPECT_THAT([&] { Network{path}; }, ThrowsMessage<Error>(HasSubstr(message)));
  }
  EXPECT_EQ(std::remove(path.c_str()), 0);
}

}  // namespace
}  // namespace pegbox::boxes
