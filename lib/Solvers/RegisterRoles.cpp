#include "RegisterRoles.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::roles {

static bool isIn(uint32_t offset, RegisterArray array, int count) {
  return within(offset, array.base, array.stride * count) &&
         (offset - array.base) % array.stride == 0;
}

std::optional<DmaChannel> channelAt(const TileSpec &tile, uint32_t offset) {
  for (DmaDirection direction : {DmaDirection::S2MM, DmaDirection::MM2S})
    for (int index = 0; index < tile.channels; ++index)
      if (tile.controlOffset({direction, index}) == offset)
        return DmaChannel{direction, index};
  return std::nullopt;
}

Role roleOf(const Device &device, uint32_t address) {
  auto [coord, offset] = device.splitAddress(address);
  if (!device.contains(coord))
    return Role::Other;
  const TileSpec &tile = device.spec(coord);
  if (within(offset, 0, tile.memoryBytes))
    return Role::Data;
  if (within(offset, tile.programOffset, tile.programBytes))
    return Role::Program;
  if (tile.coreControl && offset == tile.coreControl)
    return Role::CoreControl;
  if (channelAt(tile, offset))
    return Role::ChannelControl;
  if (channelAt(tile, offset - kWordBytes))
    return Role::Queue;
  if (isIn(offset, tile.lockValue, tile.locks))
    return Role::Lock;
  if (within(offset, tile.bd.base, tile.bd.stride * tile.bds))
    return Role::Descriptor;
  const SwitchSpec &streams = tile.streamSwitch;
  bool isMux = isShim(tile.kind) && llvm::any_of(device.archSpec().shimMux, [&](const auto &path) {
                 return path.field.width && path.offset == offset;
               });
  bool isSetting = isMux || isIn(offset, tile.padValue, tile.channels) ||
                   (offset >= streams.base && offset < streams.deterministicMergeOffset()) ||
                   (tile.cascadeControl && offset == tile.cascadeControl);
  return isSetting ? Role::Setting : Role::Other;
}

bool routesToControlPort(const Device &device, uint32_t address) {
  auto [coord, offset] = device.splitAddress(address);
  if (!device.contains(coord))
    return false;
  const SwitchSpec &streams = device.spec(coord).streamSwitch;
  std::optional<int> port = streams.indexOf(PortSide::Master, {Bundle::TileControl, 0});
  return port && offset == streams.masterOffset(*port);
}

void forEachWord(const BlockWrite &block, llvm::function_ref<void(uint32_t, uint32_t)> store) {
  for (auto [index, value] : llvm::enumerate(block.words))
    store(block.address + kWordBytes * index, value);
}

} // namespace tessera::roles
