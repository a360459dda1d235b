#include "Aftermath.h"

#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera {

Aftermath::Aftermath(const Device &device, const Configuration &configuration,
                     const RunEffects &effects)
    : device(device), configured(device, configuration),
      changed(effects.locks.begin(), effects.locks.end()) {
  for (const Instruction &instruction : effects.instructions)
    follow(instruction);
  for (const Write &task : configured.tasks)
    changed.insert(task.address);
  addIterationCounters();
}

void Aftermath::follow(const Instruction &instruction) {
  auto store = [&](const MaskWrite &write) {
    changed.insert(write.address);
    if (AddressRole role = AddressRole::of(device, write.address); role.kind == AddressRole::Queue)
      outstanding[{role.tile, role.channel}].push_back(
          fields::task_queue::kIssueToken.get(write.value));
  };
  forEachStore(instruction, store);
  if (const auto *patch = std::get_if<AddressPatch>(&instruction)) {
    changed.insert({patch->address, patch->address + kWordBytes});
  } else if (const auto *update = std::get_if<UpdateRegister>(&instruction)) {
    // A carry into its second word would overflow any field.
    store({update->address, update->argument, kWholeWord});
  } else if (const auto *sync = std::get_if<Sync>(&instruction)) {
    std::deque<bool> &tasks = outstanding[{sync->tile, sync->channel}];
    if (auto ended = llvm::find(tasks, true); ended != tasks.end())
      tasks.erase(tasks.begin(), std::next(ended));
  }
}

/// A channel counts iterations in the descriptor itself.
void Aftermath::addIterationCounters() {
  std::set<TileCoord> running;
  for (uint32_t address : changed)
    if (AddressRole role = AddressRole::of(device, address); role.kind == AddressRole::Queue)
      running.insert(role.tile);
  for (TileCoord coord : running) {
    const TileSpec &tile = device.spec(coord);
    for (int id = 0; id < tile.bds; ++id)
      if (configured.descriptor(coord, id)[BdField::IterationWrap])
        changed.insert(device.address(coord, tile.bdFieldOffset(id, BdField::IterationCurrent)));
  }
}

llvm::Error Aftermath::checkRegister(uint32_t address, const RegisterImage &overlay) const {
  auto reachedByPackets = [](TileCoord tile) {
    return makeError("control packets reach tile {0}, and may have changed any register", tile);
  };
  AddressRole role = AddressRole::of(device, address);
  if (role.kind == AddressRole::Other)
    return makeError(
        "the register at {0:x} of tile {1} is in use, and only a reset is known to undo that",
        role.offset, role.tile);
  if (role.kind == AddressRole::Queue && role.channel.direction == DmaDirection::MM2S &&
      !overlay.words.empty())
    for (auto [tile, port] :
         configured.destinationsOf({role.tile, {Bundle::DMA, role.channel.index}}))
      if (port.bundle == Bundle::TileControl)
        return reachedByPackets(tile);
  if (routesToControlPort(device, address) &&
      (changed.contains(address) || configured.at(address) != overlay.at(address)))
    return reachedByPackets(role.tile);
  return llvm::Error::success();
}

/// A sender that needs nothing from the sequence fills its stream whatever the sequence does.
llvm::Error Aftermath::checkStaticTask(const Write &task) const {
  AddressRole queue = AddressRole::of(device, task.address);
  const TileSpec &tile = device.spec(queue.tile);
  if (isShim(tile.kind))
    return makeError("shim {0} has a static DMA program, and a shim channel cannot be reset",
                     queue.tile);
  if (queue.channel.direction == DmaDirection::S2MM)
    return llvm::Error::success();
  Descriptor first =
      configured.descriptor(queue.tile, fields::task_queue::kFirstBd.get(task.value));
  int64_t available = 0;
  for (const Window &window : device.dmaWindows(queue.tile))
    if (int64_t lock = first[BdField::AcquireId] - window.lockBase; lock >= 0 && lock < tile.locks)
      available = configured.at(device.address(window.owner, tile.lockValue[lock])).value;
  int64_t wanted = first[BdField::AcquireValue];
  if (first[BdField::AcquireEnable] && (wanted < 0 ? available < -wanted : available != wanted))
    return llvm::Error::success();
  return makeError(
      "a channel of tile {0} sends without waiting for data, so words may be left in its stream",
      queue.tile);
}

llvm::Error Aftermath::checkUndoable(const RegisterImage &overlay) const {
  for (uint32_t address : changed)
    if (llvm::Error error = checkRegister(address, overlay))
      return error;
  for (uint32_t address : llvm::make_first_range(configured.words))
    if (llvm::Error error = checkRegister(address, overlay))
      return error;
  for (const Write &task : configured.tasks)
    if (llvm::Error error = checkStaticTask(task))
      return error;
  for (const auto &[channel, tasks] : outstanding)
    if (llvm::is_contained(tasks, true))
      return makeError("a token of {0} of tile {1} is never awaited, and would end a later wait",
                       channel.second, channel.first);
  return llvm::Error::success();
}

} // namespace tessera
