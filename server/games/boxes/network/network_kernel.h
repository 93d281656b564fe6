// The network's forward pass, in SIMD code.
#pragma once

#include "server/games/boxes/network/network.h"

namespace pegbox::boxes {

NetworkOutputs RunNetwork(const Weights& weights, const LinkGraph& graph, const Features& features,
                          Workspace& workspace);

}  // namespace pegbox::boxes
