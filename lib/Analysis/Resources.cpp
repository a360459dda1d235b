#include "tessera/Analysis/Resources.h"

#include "ResourceRoutes.h"
#include "tessera/Device/AddressRole.h"
#include "tessera/Dialect/Origin.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Formats/Stores.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

/// The first name stays.
void hold(view::Holders &holders, int id, StringRef name) {
  if (std::string &holder = holders[id]; holder.empty())
    holder = name;
}

void measureProgram(Operation *program, view::TileUse &tile) {
  for (const ChannelView &channel : channelsOf(program)) {
    hold(tile.channelsOf(channel.channel.direction), channel.channel.index,
         taggedFifoOf(channel.op));
    for (BdView descriptor : channel.bds)
      if (descriptor.bd && descriptor.bd.getBdId())
        hold(tile.descriptors, *descriptor.bd.getBdId(), taggedFifoOf(channel.op));
  }
}

void measureOp(Operation *op, view::TileUse &tile) {
  TypeSwitch<Operation *>(op)
      .Case([&](aie::CoreOp core) {
        tile.hasCore = true;
        tile.memory.push_back({"stack", core.getStackAddress().value_or(0),
                               core.getStackSize().value_or(kDefaultStackBytes), true});
      })
      .Case([&](aie::BufferOp buffer) {
        const FifoOriginAttr origin = fifoOriginOf(buffer);
        if (buffer.getAddress())
          tile.memory.push_back({buffer.getSymName().value_or("").str(), *buffer.getAddress(),
                                 bytesOf(buffer.getType()).value_or(0), false,
                                 origin ? origin.getFifo().str() : ""});
      })
      .Case([&](aie::LockOp lock) {
        if (lock.getLockID())
          hold(tile.locks, *lock.getLockID(), lock.getSymName().value_or(""));
      })
      .Case([&](aie::ShimDmaAllocationOp allocation) {
        DmaChannel channel = allocation.getDmaChannel();
        hold(tile.channelsOf(channel.direction), channel.index,
             taggedFifoOf(op).empty() ? allocation.getSymName() : taggedFifoOf(op));
      })
      .Default([&](Operation *) { measureProgram(op, tile); });
}

/// A channel that a stream is routed to or from is taken, whoever starts it.
void holdRoutedChannels(view::DeviceUse &use) {
  for (const view::Route &route : use.routes) {
    auto holdEnd = [&](const routing::Endpoint &end, DmaDirection direction) {
      if (end.port.bundle == Bundle::DMA)
        hold(use.tiles[end.tile].channelsOf(direction), end.port.channel, route.name);
    };
    holdEnd(route.source, DmaDirection::MM2S);
    for (const routing::Endpoint &end : route.destinations)
      holdEnd(end, DmaDirection::S2MM);
  }
}

/// After a load, the descriptors are those of the loaded device. `devices` are by id, less one, and
/// null where not measured.
void holdWrittenDescriptors(const InstructionStream &stream, StringRef user, view::DeviceUse *own,
                            ArrayRef<view::DeviceUse *> devices) {
  view::DeviceUse *current = own;
  for (const Instruction &instruction : stream.instructions) {
    if (const auto *load = std::get_if<LoadPdi>(&instruction))
      current = load->id - 1 < devices.size() ? devices[load->id - 1] : nullptr;
    else if (current)
      forEachStore(instruction, [&](const MaskWrite &store) {
        AddressRole role = AddressRole::of(*current->device, store.address);
        if (role.kind == AddressRole::Descriptor)
          hold(current->tiles[role.tile].descriptors, role.descriptor, user);
      });
  }
}

} // namespace

FailureOr<view::DesignUse> measureDevices(ArrayRef<aie::DeviceOp> devices) {
  view::DesignUse design;
  for (aie::DeviceOp device : devices) {
    view::DeviceUse &use = design.emplace_back(device.getSymName().str(), &device.getTarget());
    for (Operation &op : device.getOps())
      if (isa<aie::CoreOp, aie::BufferOp, aie::LockOp, aie::ShimDmaAllocationOp>(op) ||
          isDmaProgram(&op))
        if (std::optional<TileCoord> tile = coordOf(op.getOperand(0)))
          measureOp(&op, use.tiles[*tile]);
    for (view::TileUse &tile : llvm::make_second_range(use.tiles))
      llvm::sort(tile.memory, [](const view::MemoryRegion &a, const view::MemoryRegion &b) {
        return std::tie(a.address, a.name, a.bytes) < std::tie(b.address, b.name, b.bytes);
      });
    if (failed(measureRoutes(device, use)))
      return failure();
    holdRoutedChannels(use);
  }
  return design;
}

LogicalResult measureSequences(ModuleOp module, const InstructionOptions &options,
                               view::DesignUse &design) {
  llvm::StringMap<view::DeviceUse *> byName;
  for (view::DeviceUse &use : design)
    byName[use.name] = &use;
  SmallVector<view::DeviceUse *> byId;
  for (aie::DeviceOp device : module.getOps<aie::DeviceOp>())
    byId.push_back(byName.lookup(device.getSymName()));

  for (auto [device, use] : llvm::zip(module.getOps<aie::DeviceOp>(), byId)) {
    if (!use)
      continue;
    for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
      view::SequenceUse &measured = use->sequences.emplace_back(sequence.getSymName().str());
      InstructionOptions own = options;
      if (scalarArgumentsOf(sequence).empty())
        own.scalars.clear();
      else if (own.scalars.empty())
        continue;
      FailureOr<SequenceInstructions> built = buildInstructions(sequence, own);
      if (failed(built))
        return failure();
      measured.size = {built->stream.instructions.size(),
                       writeInstructionStream(built->stream).size() * kWordBytes};
      holdWrittenDescriptors(built->stream, "sequence @" + measured.name, use, byId);
    }
  }
  return success();
}

} // namespace tessera
