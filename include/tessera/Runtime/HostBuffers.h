// The host's side of a launch.
#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Sim/Simulator.h"

namespace tessera {

/// Views of the caller's memory, by argument number.
using HostBuffers = std::map<unsigned, sim::HostBuffer>;

template <typename Element>
sim::HostBuffer borrow(std::vector<Element> &elements) {
  return {{reinterpret_cast<uint8_t *>(elements.data()), elements.size() * sizeof(Element)}};
}

/// For a caller that has no memory of its own to lend.
using OwnedBuffers = std::map<unsigned, std::vector<uint8_t>>;

HostBuffers borrow(OwnedBuffers &buffers);

/// Adds each declared argument that `buffers` lacks: zeros, or the compiler's control packets.
llvm::Error addMissingBuffers(const Sequence &sequence, OwnedBuffers &buffers);

/// Whether the region is within the limits on the number and the size of buffers.
bool fitsHostBuffer(const TraceRegion &region);

} // namespace tessera
