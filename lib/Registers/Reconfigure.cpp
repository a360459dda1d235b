#include "tessera/Registers/Reconfigure.h"

#include "Aftermath.h"
#include "tessera/Device/AddressRole.h"
#include "tessera/Device/Fields.h"
#include "tessera/Device/Registers.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera {
namespace {

/// Collects writes, and joins those to consecutive words.
class WriteList {
public:
  void add(uint32_t address, uint32_t value, uint32_t mask = kWholeWord) {
    if (mask != kWholeWord) {
      steps.emplace_back(MaskWrite{address, value, mask});
      return;
    }
    if (!steps.empty() && address == following) {
      if (const auto *single = std::get_if<Write>(&steps.back()))
        steps.back() = BlockWrite{single->address, {single->value}};
    }
    auto *block = steps.empty() ? nullptr : std::get_if<BlockWrite>(&steps.back());
    if (block && address == following)
      block->words.push_back(value);
    else
      steps.emplace_back(Write{address, value});
    following = address + kWordBytes;
  }

  Configuration steps;

private:
  uint32_t following = 0;
};

/// Stops the array, changes it while nothing moves, and starts it again.
class Transition {
public:
  Transition(const Aftermath &run, const Configuration &next)
      : device(run.device), run(run), previous(run.configured), next(device, next),
        changed(run.changed), touched(changed) {
    for (const RegisterImage *image : {&previous, &std::as_const(this->next)})
      for (uint32_t address : llvm::make_first_range(image->words))
        touched.insert(address);
  }

  /// Control packets leave through the shims, and their transfers stay in the registers there.
  void distrustShims() {
    for (uint32_t address : llvm::make_first_range(next.words))
      if (AddressRole role = AddressRole::of(device, address);
          role.drivesDma() && isShim(device.kindOf(role.tile)))
        changed.insert(address);
  }

  /// A shim channel has no reset, so it has to come to an end by itself.
  void waitForShims() {
    namespace status = fields::channel_status;
    for (const auto &[channel, tasks] : run.outstanding)
      if (auto [coord, dma] = channel; !tasks.empty() && isShim(device.kindOf(coord)))
        list.steps.emplace_back(
            MaskPoll{device.address(coord, device.spec(coord).statusOffset(dma)), 0,
                     status::kBusy.mask() | status::kTasksWaiting.mask()});
  }

  Configuration writes() && {
    stop();
    for (uint32_t address : touched)
      update(address);
    start();
    return std::move(list.steps);
  }

private:
  AddressRole::Kind kindAt(uint32_t address) const { return AddressRole::of(device, address).kind; }

  void stop() {
    for (uint32_t address : touched)
      if (kindAt(address) == AddressRole::CoreControl &&
          (changed.contains(address) || previous.words.contains(address)))
        list.add(address, fields::core_control::kReset.mask());
    for (uint32_t address : changed) {
      if (kindAt(address) != AddressRole::Queue ||
          isShim(device.kindOf(device.splitAddress(address).tile)))
        continue;
      heldInReset.insert(address - kWordBytes);
      list.add(address - kWordBytes, fields::channel_control::kReset.mask());
    }
  }

  /// A program that stays still gets its first word. The simulator keeps a kernel's static data
  /// outside the tile, and takes that write as the sign to set it up again.
  bool needsProgramWord(uint32_t address) {
    TileCoord coord = device.splitAddress(address).tile;
    auto [entry, isFirst] = sameProgram.try_emplace(coord, true);
    if (!isFirst)
      return !entry->second;
    const TileSpec &tile = device.spec(coord);
    uint32_t base = device.address(coord, tile.programOffset);
    for (auto word = next.words.find(address);
         word != next.words.end() && word->first < base + tile.programBytes; ++word)
      entry->second &= !changed.contains(word->first) && previous.at(word->first) == word->second;
    return true;
  }

  void update(uint32_t address) {
    PartialWord before = previous.at(address);
    PartialWord after = next.at(address);
    bool isUnknown = changed.contains(address);
    switch (AddressRole::Kind kind = kindAt(address)) {
    // Memories survive a reset. Any core or channel may change data, but only a write a program.
    case AddressRole::Program:
    case AddressRole::Data:
      if (after.mask && (kind == AddressRole::Data || needsProgramWord(address)))
        list.add(address, after.value, after.mask);
      return;
    case AddressRole::ChannelControl:
      if (!heldInReset.contains(address) && (isUnknown || before.value != after.value))
        list.add(address, after.value);
      return;
    case AddressRole::Lock:
    case AddressRole::Descriptor:
    case AddressRole::PadValue:
    case AddressRole::Switch:
    case AddressRole::ShimMux:
    case AddressRole::CascadeControl:
      if (isUnknown || before.value != after.value)
        list.add(address, after.value, isUnknown ? kWholeWord : before.mask | after.mask);
      return;
    case AddressRole::Other:
      if (after.mask)
        list.add(address, after.value, after.mask);
      else if (std::optional<uint32_t> value = resetValue(address))
        list.add(address, *value);
      return;
    case AddressRole::Queue:
    case AddressRole::CoreControl:
      return;
    }
  }

  std::optional<uint32_t> resetValue(uint32_t address) const {
    auto [coord, offset] = device.splitAddress(address);
    const Register *known =
        device.contains(coord) ? registerAt(device.arch, device.kindOf(coord), offset) : nullptr;
    return known ? std::optional(known->resetValue) : std::nullopt;
  }

  void start() {
    // The control register comes just before the queue, so one block releases and starts a channel.
    for (const Write &task : next.tasks) {
      uint32_t control = task.address - kWordBytes;
      if (heldInReset.erase(control))
        list.add(control, next.at(control).value);
      list.add(task.address, task.value);
    }
    for (uint32_t control : heldInReset)
      list.add(control, next.at(control).value);
    for (auto [address, word] : next.words)
      if (kindAt(address) == AddressRole::CoreControl)
        list.add(address, word.value | (fields::core_control::kReset.mask() & ~word.mask));
  }

  const Device &device;
  const Aftermath &run;
  const RegisterImage &previous;
  RegisterImage next;
  std::set<uint32_t> changed; ///< Words whose value is not known.
  std::set<uint32_t> touched; ///< By the run or by either configuration.
  std::set<uint32_t> heldInReset;
  std::map<TileCoord, bool> sameProgram;
  WriteList list;
};

} // namespace

llvm::Expected<Configuration> reconfigure(const Device &device, const Configuration &previous,
                                          const RunEffects &effects, const Configuration &next,
                                          const Configuration &overlay) {
  Aftermath run(device, previous, effects);
  if (llvm::Error error = run.checkUndoable(RegisterImage(device, overlay)))
    return error;
  Transition transition(run, next);
  if (!overlay.empty())
    transition.distrustShims();
  transition.waitForShims();
  return std::move(transition).writes();
}

Configuration tearDown(const Device &device, const Configuration &configuration,
                       const RunEffects &effects) {
  return Transition(Aftermath(device, configuration, effects), {}).writes();
}

} // namespace tessera
