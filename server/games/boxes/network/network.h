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

namespace pegbox::boxes {

struct NetworkOutputs {
  NetworkOutput of_position;
  // For the mover who cuts each link, counting the boxes that this wins or gives.
  std::vector<NetworkOutput> of_links;
};

struct Weights {
  static constexpr int kWidth = 48;
  struct alignas(64) Row : std::array<float, kWidth> {};
  // An input's weight in an output is at [input][output].
  using Matrix = std::array<Row, kWidth>;
  // A row for each member of NetworkOutput.
  using Outputs = std::array<Row, 3>;

  // One round of message passing: from the links to their junctions, and back to the links.
  struct Layer {
    Matrix into_junction;
    Matrix from_junction;
    Matrix from_mean;
    Matrix from_link;
    Matrix into_link;
    Row junction_bias;
    Row link_bias;
  };

  // The output head: turns the links' final rows into a NetworkOutput for each link and, by mean
  // and max pooling, one for the position.
  struct Head {
    Matrix summary;
    Matrix position_from_mean;
    Matrix position_from_most;
    Row summary_bias;
    Row position_bias;
    Outputs link_outputs;
    Outputs position_outputs;
  };

  std::array<Row, kFeatureCount> features;
  std::vector<Layer> layers;
  Head head;
};

// Scratch memory for one evaluation's activations.
struct Workspace {
  std::array<Weights::Row, kMaxEdges> links;
  std::array<Weights::Row, kMaxEdges> spare;
  std::array<Weights::Row, kMaxBoxes> hidden;
  std::array<Weights::Row, LinkGraph::kNoJunction + 1> junctions;
};

// For one rule and every grid. Thread-safe.
class Network {
 public:
  // Throws an Error of kInvalidArgument that says what is wrong with the file, without its path.
  explicit Network(const std::string& path);

  // The graph must have at least one link.
  NetworkOutputs Evaluate(const LinkGraph& graph) const;

 private:
  std::unique_ptr<Weights> weights_ = std::make_unique<Weights>();
  // A pool of workspaces, since one for each thread would stay resident for each of hundreds of
  // waiting calls.
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Workspace>> idle_workspaces_;
};

}  // namespace pegbox::boxes
