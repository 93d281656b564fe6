#include "server/games/boxes/network/network.h"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "server/base/error.h"
#include "server/base/files/mapped_file.h"
#include "server/games/boxes/network/network_kernel.h"

namespace pegbox::boxes {
namespace {

static_assert(std::endian::native == std::endian::little, "the file is read as it lies");

constexpr std::array<char, 8> kMagic = {'P', 'E', 'G', 'B', 'O', 'X', 'N', 'N'};
constexpr uint32_t kVersion = 2;

struct Header {
  std::array<char, 8> magic;
  uint32_t version;
  uint32_t layers;
  uint32_t checksum;  // CRC-32 of all that follows.
};

template <typename T>
std::span<uint8_t> BytesOf(T* first, size_t count = 1) {
  return {reinterpret_cast<uint8_t*>(first), count * sizeof(T)};
}

}  // namespace

Network::Network(const std::string& path) {
  const MappedFile file(path);
  Header header = {};
  if (!file.Read(0, BytesOf(&header)) || header.magic != kMagic) {
    throw InvalidArgument("it is not a file of pegbox's weights");
  }
  if (header.version != kVersion) {
    throw InvalidArgument("it has format version {}, and this program reads {}", header.version,
                          kVersion);
  }
  const size_t size = sizeof header + sizeof Weights::features +
                      header.layers * sizeof(Weights::Layer) + sizeof(Weights::Head);
  if (file.size() != size) throw InvalidArgument("it has {} bytes, not {}", file.size(), size);

  weights_->layers.resize(header.layers);
  size_t offset = sizeof header;
  uLong checksum = 0;
  for (const std::span<uint8_t> part :
       {BytesOf(&weights_->features), BytesOf(weights_->layers.data(), header.layers),
        BytesOf(&weights_->head)}) {
    if (part.empty()) continue;
    if (!file.Read(offset, part)) throw InvalidArgument("it could not be read to its end");
    checksum = crc32_z(checksum, part.data(), part.size());
    offset += part.size();
  }
  if (checksum != header.checksum) throw InvalidArgument("it is damaged: its checksum is wrong");
}

NetworkOutputs Network::Evaluate(const LinkGraph& graph) const {
  std::unique_lock lock(mutex_);
  if (idle_workspaces_.empty()) idle_workspaces_.push_back(std::make_unique<Workspace>());
  std::unique_ptr<Workspace> workspace = std::move(idle_workspaces_.back());
  idle_workspaces_.pop_back();
  lock.unlock();
  NetworkOutputs outputs = RunNetwork(*weights_, graph, Features(graph), *workspace);
  lock.lock();
  idle_workspaces_.push_back(std::move(workspace));
  return outputs;
}

// A move reaches the target exactly when it would win for a mover who leads by 1 - target.
MoveAdvisor::Advice Network::Advise(const ReducedPosition& position, int target) const {
  const LinkGraph graph(position);
  const NetworkOutputs outputs = Evaluate(graph);
  const auto attached = static_cast<size_t>(graph.AttachedLinks());
  Advice advice = {};
  for (size_t i = 0; i < std::min(attached + 1, graph.links.size()); ++i) {
    (i < attached ? advice.of_edges[Index(graph.links[i].edge)] : advice.of_short_chain) =
        outputs.of_links[i].At(1 - target).chance;
  }
  return advice;
}

}  // namespace pegbox::boxes
