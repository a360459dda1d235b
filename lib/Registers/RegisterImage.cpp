#include "tessera/Registers/RegisterImage.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"

#include "llvm/ADT/SetVector.h"

namespace tessera {

RegisterImage::RegisterImage(const Device &device, llvm::ArrayRef<ConfigStep> steps)
    : device(device) {
  for (const ConfigStep &step : steps)
    forEachStore(step, [&](const MaskWrite &write) { store(write); });
}

void RegisterImage::store(const MaskWrite &write) {
  if (AddressRole::of(device, write.address).kind == AddressRole::Queue)
    tasks.push_back({write.address, write.value});
  else if (write.mask)
    words[write.address].set(write.value, write.mask);
}

PartialWord RegisterImage::at(uint32_t address) const {
  auto found = words.find(address);
  return found == words.end() ? PartialWord{} : found->second;
}

uint32_t RegisterImage::valueAt(TileCoord tile, uint32_t offset) const {
  return at(device.address(tile, offset)).value;
}

Descriptor RegisterImage::descriptor(TileCoord tile, int id) const {
  const TileSpec &spec = device.spec(tile);
  BdWords bd;
  for (int word = 0; word < spec.bdLayout.words(); ++word)
    bd.push_back(valueAt(tile, spec.bd[id] + kWordBytes * word));
  return spec.bdLayout.decode(bd);
}

bool RegisterImage::isOpen(TileCoord shim, const ShimMuxPath &path) const {
  return path.field.width == 0 || path.field.get(valueAt(shim, path.offset)) == path.value;
}

llvm::SmallVector<Port> RegisterImage::mastersFedBy(End slave, uint32_t packetId) const {
  namespace master = fields::switch_master;
  namespace slot = fields::switch_slot;
  const auto [tile, port] = slave;
  const SwitchSpec &spec = device.spec(tile).streamSwitch;
  const std::optional<int> index = spec.indexOf(PortSide::Slave, port);
  const uint32_t mode = index ? valueAt(tile, spec.slaveOffset(*index)) : 0;
  if (!fields::switch_slave::kEnable.get(mode))
    return {};
  std::optional<uint32_t> rule;
  if (fields::switch_slave::kPacketMode.get(mode)) {
    for (int number = 0; number < kRulesPerSlave && !rule; ++number)
      if (uint32_t word = valueAt(tile, spec.slotOffset(*index, number));
          slot::kEnable.get(word) && !((slot::kId.get(word) ^ packetId) & slot::kMask.get(word)))
        rule = word;
    if (!rule)
      return {};
  }
  llvm::SmallVector<Port> masters;
  for (int number = 0; number < spec.total(PortSide::Master); ++number) {
    const uint32_t word = valueAt(tile, spec.masterOffset(number));
    if (!master::kEnable.get(word) || master::kPacketMode.get(word) != rule.has_value())
      continue;
    if (rule ? master::kArbiter.get(word) == slot::kArbiter.get(*rule) &&
                   (master::kSelects.get(word) >> slot::kSelect.get(*rule) & 1)
             : static_cast<int>(master::kSlave.get(word)) == *index)
      if (std::optional<Port> fed = spec.portAt(PortSide::Master, number))
        masters.push_back(*fed);
  }
  return masters;
}

RegisterImage::End RegisterImage::beyondMux(End master) const {
  if (isShim(device.kindOf(master.first)))
    for (const ShimMuxPath &path : device.archSpec().shimMux)
      if (path.side == PortSide::Master && path.outer.bundle == Bundle::DMA &&
          master.second == Port{Bundle::South, path.southChannel} && isOpen(master.first, path))
        return {master.first, path.outer};
  return master;
}

std::set<RegisterImage::End> RegisterImage::destinationsOf(End source) const {
  if (isShim(device.kindOf(source.first)) && source.second.bundle == Bundle::DMA) {
    const ShimMuxPath *path = device.shimMuxPath(PortSide::Slave, source.second);
    if (!path || !isOpen(source.first, *path))
      return {};
    source.second = {Bundle::South, path->southChannel};
  }
  std::set<End> destinations;
  for (uint32_t packetId = 0; packetId < kPacketIdCount; ++packetId) {
    llvm::SetVector<End, std::vector<End>, std::set<End>> slaves;
    slaves.insert(source);
    for (size_t next = 0; next < slaves.size(); ++next) {
      const TileCoord tile = slaves[next].first;
      for (Port master : mastersFedBy(slaves[next], packetId)) {
        if (isCompass(master.bundle) && device.contains(neighbour(tile, master.bundle)))
          slaves.insert(
              {neighbour(tile, master.bundle), {opposite(master.bundle), master.channel}});
        else
          destinations.insert(beyondMux({tile, master}));
      }
    }
  }
  return destinations;
}

} // namespace tessera
