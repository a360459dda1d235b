#include "tessera/Registers/Delivery.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"
#include "tessera/Formats/ControlPackets.h"
#include "tessera/Formats/Stores.h"
#include "tessera/Support/Overloaded.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <set>

namespace tessera {
namespace {

constexpr Port kControlPort{Bundle::TileControl, 0};

uint32_t addressOf(const ConfigStep &step) {
  return std::visit([](const auto &alternative) { return alternative.address; }, step);
}

/// The final values of one tile's switch and mux registers, by address.
using SwitchImage = std::map<uint32_t, uint32_t>;

uint32_t valueIn(const SwitchImage &image, uint32_t address) {
  auto found = image.find(address);
  return found == image.end() ? 0 : found->second;
}

bool isRouting(const Device &device, const ConfigStep &step) {
  return AddressRole::of(device, addressOf(step)).routes();
}

std::map<TileCoord, SwitchImage> switchImages(const Device &device,
                                              llvm::ArrayRef<ConfigStep> steps) {
  std::map<TileCoord, SwitchImage> images;
  for (const ConfigStep &step : steps) {
    if (!isRouting(device, step))
      continue;
    SwitchImage &image = images[device.splitAddress(addressOf(step)).tile];
    forEachStore(step, [&](const MaskWrite &write) {
      uint32_t &value = image[write.address];
      value = afterStore(value, write);
    });
  }
  return images;
}

class DeliveryPlanner {
public:
  DeliveryPlanner(const Device &device, llvm::ArrayRef<ConfigStep> target,
                  llvm::ArrayRef<ConfigStep> overlay)
      : device(device), target(target), wanted(switchImages(device, target)),
        loaded(switchImages(device, overlay)) {
    for (const auto &[tile, image] : overlay.empty() ? wanted : loaded)
      if (valueIn(image, controlMaster(tile)))
        reachable.insert(tile);
    // Without any control route to go by, the caller must have its own.
    if (reachable.empty() && overlay.empty())
      for (int index = 0; index < device.tileCount(); ++index)
        reachable.insert(device.tileAt(index));
  }

  std::vector<DeliveryStep> plan(bool confirmsArrival);

private:
  uint32_t controlMaster(TileCoord tile) const {
    const SwitchSpec &spec = device.spec(tile).streamSwitch;
    return device.address(tile, spec.masterOffset(*spec.indexOf(PortSide::Master, kControlPort)));
  }
  bool isMaster(uint32_t address) const {
    auto [tile, offset] = device.splitAddress(address);
    const SwitchSpec &spec = device.spec(tile).streamSwitch;
    return offset >= spec.masterOffset(0) && offset < spec.slaveOffset(0);
  }

  void send(uint32_t address, llvm::ArrayRef<uint32_t> words);
  void sortStep(const ConfigStep &step);
  void sortWrite(uint32_t address, uint32_t value);
  bool keepsOverlay(TileCoord tile);
  void awaitPackets(TileCoord tile);
  void handOver(TileCoord tile);

  const Device &device;
  llvm::ArrayRef<ConfigStep> target;
  std::map<TileCoord, SwitchImage> wanted;
  std::map<TileCoord, SwitchImage> loaded;
  std::set<TileCoord> reachable;
  std::set<TileCoord> addressed;
  llvm::DenseMap<uint64_t, uint32_t> written;

  std::vector<DeliveryStep> steps;
  std::vector<ConfigStep> partialWords;
  std::vector<Write> starts;
  std::vector<ConfigStep> shimDma;
};

void DeliveryPlanner::send(uint32_t address, llvm::ArrayRef<uint32_t> words) {
  TileCoord tile = device.splitAddress(address).tile;
  if (!reachable.contains(tile)) {
    steps.emplace_back(words.size() == 1 ? ConfigStep(Write{address, words.front()})
                                         : ConfigStep(BlockWrite{address, words.vec(), {}}));
    return;
  }
  addressed.insert(tile);
  for (size_t at = 0; at < words.size(); at += kMaxControlPacketWords) {
    llvm::ArrayRef<uint32_t> piece = words.drop_front(at).take_front(kMaxControlPacketWords);
    steps.emplace_back(PacketWrite{static_cast<uint32_t>(address + kWordBytes * at),
                                   {piece.begin(), piece.end()}});
  }
}

void DeliveryPlanner::sortWrite(uint32_t address, uint32_t value) {
  written[address] = value;
  AddressRole::Kind kind = AddressRole::of(device, address).kind;
  if (kind == AddressRole::Queue ||
      (kind == AddressRole::CoreControl && fields::core_control::kEnable.get(value)))
    starts.push_back({address, value});
  else
    send(address, value);
}

void DeliveryPlanner::sortStep(const ConfigStep &step) {
  AddressRole role = AddressRole::of(device, addressOf(step));
  if (role.drivesDma() && isShim(device.kindOf(role.tile))) {
    shimDma.push_back(step); // The packets themselves need the shim's descriptors and channels.
    return;
  }
  auto sortMasked = [&](const MaskWrite &write) {
    if (write.mask == 0)
      return;
    // A packet has no mask. Registers have known values, but memory outlives a reset.
    if (role.kind == AddressRole::Data)
      return partialWords.push_back(write);
    uint32_t reset =
        role.kind == AddressRole::CoreControl ? fields::core_control::kReset.mask() : 0;
    uint32_t old = written.lookup_or(write.address, reset);
    sortWrite(write.address, afterStore(old, write));
  };
  std::visit(Overloaded{[&](const Write &write) { sortWrite(write.address, write.value); },
                        [&](const BlockWrite &block) { send(block.address, block.words); },
                        [&](const MaskPoll &) { steps.emplace_back(step); }, sortMasked},
             step);
}

/// Whether the target's settings only add to the overlay's, so that they can be written while
/// packets pass.
bool DeliveryPlanner::keepsOverlay(TileCoord tile) {
  namespace master = fields::switch_master;
  const SwitchImage &before = loaded[tile], &after = wanted[tile];
  for (auto [address, value] : before) {
    uint32_t mayGrow = isMaster(address) ? master::kSelects.mask() : 0;
    if (AddressRole::of(device, address).kind == AddressRole::ShimMux)
      mayGrow = ~0U;
    uint32_t next = valueIn(after, address);
    if ((value & ~next) || (next & ~value & ~mayGrow))
      return false;
    if (!isMaster(address))
      continue;
    for (auto [other, setting] : after) {
      bool eavesdrops = isMaster(other) && master::kPacketMode.get(setting) &&
                        master::kArbiter.get(setting) == master::kArbiter.get(value) &&
                        master::kSelects.get(setting & value & ~valueIn(before, other));
      if (eavesdrops)
        return false;
    }
  }
  return true;
}

/// A token says that packets have left the shim, not that they have arrived. A mark in a disabled
/// rule slot, sent last and polled for, says that.
void DeliveryPlanner::awaitPackets(TileCoord tile) {
  const SwitchSpec &spec = device.spec(tile).streamSwitch;
  uint32_t slot = device.address(
      tile, spec.slotOffset(*spec.indexOf(PortSide::Slave, kControlPort), kRulesPerSlave - 1));
  uint32_t mark = fields::switch_slot::kId.mask();
  send(slot, mark);
  steps.emplace_back(ConfigStep(MaskPoll{slot, mark, mark | fields::switch_slot::kEnable.mask()}));
  steps.emplace_back(ConfigStep(Write{slot, valueIn(wanted[tile], slot)}));
}

void DeliveryPlanner::handOver(TileCoord tile) {
  SwitchImage image = wanted[tile];
  for (auto [address, value] : loaded[tile])
    image.try_emplace(address, 0);
  for (auto [address, value] : image)
    if (value != valueIn(loaded[tile], address))
      steps.emplace_back(ConfigStep(Write{address, value}));
}

std::vector<DeliveryStep> DeliveryPlanner::plan(bool confirmsArrival) {
  for (const ConfigStep &step : target)
    if (!isRouting(device, step))
      sortStep(step);

  std::vector<TileCoord> contested;
  for (int index = 0; index < device.tileCount(); ++index) {
    TileCoord tile = device.tileAt(index);
    if (!keepsOverlay(tile)) {
      contested.push_back(tile);
      continue;
    }
    for (auto [address, value] : wanted[tile])
      if (value != valueIn(loaded[tile], address))
        send(address, value);
  }

  // Control routes run up their own column.
  auto losesRoute = [&](TileCoord tile) {
    return llvm::any_of(contested, [&](TileCoord other) { return other.col == tile.col; });
  };
  for (TileCoord tile : addressed)
    if (losesRoute(tile))
      awaitPackets(tile);
  std::erase_if(reachable, losesRoute);
  for (TileCoord tile : contested)
    handOver(tile);

  steps.insert(steps.end(), partialWords.begin(), partialWords.end());
  for (const Write &start : starts)
    send(start.address, start.value);
  for (TileCoord tile : addressed)
    if (confirmsArrival && reachable.contains(tile))
      awaitPackets(tile);
  steps.insert(steps.end(), shimDma.begin(), shimDma.end());
  return std::move(steps);
}

} // namespace

std::vector<DeliveryStep> planDelivery(const Device &device, llvm::ArrayRef<ConfigStep> target,
                                       llvm::ArrayRef<ConfigStep> overlay, bool confirmsArrival) {
  return DeliveryPlanner(device, target, overlay).plan(confirmsArrival);
}

} // namespace tessera
