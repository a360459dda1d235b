#include "tessera/Trace/Buffers.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"
#include "tessera/Registers/RegisterImage.h"

#include <utility>

namespace tessera::trace {

static bool fillsMemory(const Device &device, const ConfigStep &step) {
  const auto *block = std::get_if<BlockWrite>(&step);
  if (!block)
    return false;
  const AddressRole first = AddressRole::of(device, block->address);
  return first.kind == AddressRole::Data &&
         std::cmp_less_equal(first.offset + kWordBytes * block->words.size(),
                             device.spec(first.tile).memoryBytes);
}

static std::set<RegisterImage::End> traceExitsOf(const Device &device,
                                                 llvm::ArrayRef<ConfigStep> configuration) {
  RegisterImage routes(device, {});
  for (const ConfigStep &step : configuration)
    if (!fillsMemory(device, step)) // Weights may take megabytes.
      forEachStore(step, [&](const MaskWrite &write) {
        if (AddressRole::of(device, write.address).routes())
          routes.store(write);
      });
  std::set<RegisterImage::End> exits;
  for (int index = 0; index < device.tileCount(); ++index) {
    const TileCoord tile = device.tileAt(index);
    for (int port = 0; port < device.portCount(tile, PortSide::Slave, Bundle::Trace); ++port)
      exits.merge(routes.destinationsOf({tile, {Bundle::Trace, port}}));
  }
  return exits;
}

static void extend(std::vector<HostRange> &ranges, const AddressPatch &patch, uint64_t bytes) {
  const bool isBiased = patch.argument >= kBiasedArguments && patch.offsetBytes >= kHostAddressBias;
  const uint64_t offset = patch.offsetBytes - (isBiased ? kHostAddressBias : 0);
  auto range = llvm::find_if(
      ranges, [&](const HostRange &known) { return known.argument == patch.argument; });
  if (range == ranges.end())
    return ranges.push_back({patch.argument, offset, bytes});
  const uint64_t end = std::max(range->offset + range->bytes, offset + bytes);
  range->offset = std::min(range->offset, offset);
  range->bytes = end - range->offset;
}

std::vector<HostRange> findBuffers(const Device &device, llvm::ArrayRef<ConfigStep> configuration,
                                   llvm::ArrayRef<Instruction> instructions) {
  const std::set<RegisterImage::End> exits = traceExitsOf(device, configuration);
  if (exits.empty())
    return {};
  RegisterImage descriptors(device, {});
  std::map<std::pair<TileCoord, int>, AddressPatch> patches;
  std::vector<HostRange> ranges;
  auto store = [&](const MaskWrite &write) {
    const AddressRole role = AddressRole::of(device, write.address);
    if (role.kind == AddressRole::Descriptor)
      descriptors.store(write);
    if (role.kind != AddressRole::Queue || role.channel.direction != DmaDirection::S2MM ||
        !exits.contains({role.tile, {Bundle::DMA, role.channel.index}}))
      return;
    const int id = static_cast<int>(fields::task_queue::kFirstBd.get(write.value));
    if (auto patch = patches.find({role.tile, id}); patch != patches.end())
      extend(ranges, patch->second,
             descriptors.descriptor(role.tile, id)[BdField::Length] * kWordBytes);
  };
  for (const Instruction &instruction : instructions) {
    forEachStore(instruction, store);
    if (const auto *patch = std::get_if<AddressPatch>(&instruction))
      if (AddressRole role = AddressRole::of(device, patch->address);
          role.kind == AddressRole::Descriptor)
        patches[{role.tile, role.descriptor}] = *patch;
  }
  return ranges;
}

} // namespace tessera::trace
