#include "RuntimeIds.h"

#include "tessera/Dialect/Marks.h"
#include "tessera/Dialect/Queries.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

void addOtherUsers(BdsByTile &bds, SequenceBuilder &builder, aie::RuntimeSequenceOp sequence) {
  addPacketDescriptors(bds, sequence);
  LoadedDescriptors().addAll(bds, sequence);
  sequence->walk([&](Operation *op) {
    if (auto pop = dyn_cast<aiex::DmaBdPoolPopOp>(op)) {
      const TileCoord tile(pop.getColumn(), pop.getRow());
      const int end = pop.getBdEnd().value_or(builder.device.spec(tile).bds);
      for (int id = pop.getBdBegin().value_or(0); id < end; ++id)
        addDescriptor(bds, tile, id);
    }
    const bool isAuthors =
        isa<aiex::DmaMemcpyNdOp>(op) && !op->hasAttr(kPieceAttr) && !op->hasAttr(kLaterPieceAttr);
    if (std::optional<DescriptorId> named = descriptorNamedBy(builder, op); named && !isAuthors)
      addDescriptor(bds, named->first, named->second);
  });
}

LogicalResult guardId(SequenceBuilder &builder, aie::DmaBdOp descriptor, const BdsByTile &taken) {
  auto task = cast<aiex::DmaConfigureTaskOp>(descriptor->getParentOp());
  builder.replacing(task);
  FailureOr<Endpoint> endpoint = endpointOf(builder, task);
  if (failed(endpoint))
    return failure();
  auto [first, end] = builder.device.spec(endpoint->tile).bdsOfChannel(endpoint->channel.index);
  SmallVector<int> clashing;
  for (int id = first; id < end; ++id)
    if (taken.lookup(endpoint->tile)[id])
      clashing.push_back(id);
  builder.onBehalfOf(descriptor);
  if (std::ssize(clashing) == end - first)
    return builder.error() << "takes its id from a run-time value, but other transfers may use "
                              "every id of tile "
                           << endpoint->tile << "; leave the id out, or give theirs too";
  const Scalar id = builder.scalar(authorsRuntimeIdOf(descriptor));
  Scalar isFree = 1;
  for (int other : clashing) {
    const Scalar isBelow = atMost(id, other - 1);
    isFree = isFree & (isBelow | atMost(other + 1, id));
  }
  return builder.require(
      isFree, llvm::formatv("a run-time descriptor id must not be one that other transfers of tile "
                            "{0} use: {1}",
                            endpoint->tile, llvm::make_range(clashing.begin(), clashing.end())));
}

} // namespace

LogicalResult guardRuntimeIds(SequenceBuilder &builder, aie::RuntimeSequenceOp sequence,
                              BdsByTile reserved) {
  SmallVector<aie::DmaBdOp> descriptors;
  sequence->walk([&](aiex::DmaConfigureTaskOp task) {
    llvm::copy_if(descriptorsOf(task), std::back_inserter(descriptors), authorsRuntimeIdOf);
  });
  if (!descriptors.empty())
    addOtherUsers(reserved, builder, sequence);
  return success(llvm::all_of(descriptors, [&](aie::DmaBdOp descriptor) {
    return succeeded(guardId(builder, descriptor, reserved));
  }));
}

} // namespace tessera::sequence
