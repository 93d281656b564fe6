// A small message-passing graph neural network that evaluates a position and each of its moves.
// docs/methods.md describes it and docs/formats.md its file. client/training/model.py is the same
// network in PyTorch.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/games/boxes/network/estimate.h"
#include "server/games/boxes/network/features.h"
#include "server/games/boxes/network/link_graph.h"
#include "server/games/boxes/search/move_advisor.h"

namespace pegbox::boxes {

struct NetworkOutputs {
  NetworkOutput of_position;
  // For the mover who cuts each link, counting the boxes that this wins or gives.
  std::vector<NetworkOutput> of_links;
};

// The network is quantised. Between its matrices, activations are 16-bit fixed-point numbers, and
// each matrix multiplies bytes by bytes. Integer sums do not depend on their order, so mirror
// images of a position get exactly the same outputs.
struct Weights {
  static constexpr int kWidth = 48;
  // The integer that stands for an activation of 1.
  static constexpr float kOne = 256;
  struct alignas(32) Row : std::array<int16_t, kWidth> {};
  struct alignas(32) FloatRow : std::array<float, kWidth> {};

  // A matrix and its bias. Every scale is a fraction of 32,768.
  struct Dense {
    // The weights of half of the inputs. They are small enough for their sum to fit in 16 bits.
    struct Half {
      // The sum starts here, which centres its range on zero.
      Row start;
      // Turns the sum into an activation.
      Row output_scale;
      // Each number is two signed bytes: the weights of two neighbouring inputs in that output.
      std::array<Row, kWidth / 4> pairs;
    };

    // An input becomes the byte nearest to activation * input_scale + input_zero. Where the zero is
    // 0, that also applies the ReLU.
    Row input_scale;
    Row input_zero;
    Row bias;
    std::array<Half, 2> halves;
  };

  // One round of message passing: from the links to their junctions, and back to the links.
  struct Layer {
    Dense into_junction;
    Dense from_junction;
    Dense from_mean;
    Dense from_link;
    Dense into_link;
  };

  // The output head: turns the links' final rows into a NetworkOutput for each link and, by mean
  // and max pooling, one for the position. It is little work, so most of it is not quantised.
  struct Head {
    // An input's weight in an output is at [input][output].
    using Matrix = std::array<FloatRow, kWidth>;
    // A row for each member of NetworkOutput.
    using Outputs = std::array<FloatRow, 3>;

    Dense summary;
    Matrix position_from_mean;
    Matrix position_from_max;
    FloatRow position_bias;
    Outputs link_outputs;
    Outputs position_outputs;
  };

  std::array<Row, kFeatureCount> features;
  std::vector<Layer> layers;
  Head head;
};

// Scratch memory for one evaluation's activations. Rows are multiplied two at a time, so an array
// has room for an even number.
struct Workspace {
  static_assert(kMaxEdges % 2 == 0 && kMaxBoxes % 2 == 0);
  struct alignas(16) Bytes : std::array<uint8_t, Weights::kWidth> {};

  std::array<Weights::Row, kMaxEdges> links;
  std::array<Weights::Row, kMaxEdges> hidden;
  std::array<Weights::Row, LinkGraph::kNoJunction + 1> junctions;
  std::array<Bytes, kMaxEdges> inputs;
};

// For one rule and every grid. Thread-safe.
class Network final : public MoveAdvisor {
 public:
  // Throws an Error of kInvalidArgument that says what is wrong with the file, without its path.
  explicit Network(const std::string& path);

  // The graph must have at least one link.
  NetworkOutputs Evaluate(const LinkGraph& graph) const;

  Advice Advise(const ReducedPosition& position, int target) const override;

 private:
  std::unique_ptr<Weights> weights_ = std::make_unique<Weights>();
  // A pool of workspaces, since one for each thread would stay resident for each of hundreds of
  // waiting calls.
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> idle_workspaces_;
};

}  // namespace pegbox::boxes
