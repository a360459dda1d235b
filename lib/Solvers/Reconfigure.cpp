#include "tessera/Solvers/Reconfigure.h"

#include "RegisterRoles.h"
#include "tessera/Device/Registers.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Overloaded.h"

#include "llvm/ADT/STLExtras.h"

#include <deque>
#include <map>
#include <set>

namespace tessera {
namespace {

using namespace roles;

/// What a configuration leaves behind.
struct State {
  std::map<uint32_t, Word> words;
  std::vector<Write> tasks; ///< Queue writes, in order.

  State(const Device &device, const Configuration &configuration) {
    auto store = [&](uint32_t address, uint32_t value, uint32_t mask) {
      if (roleOf(device, address) == Role::Queue) {
        tasks.push_back({address, value});
      } else if (mask) {
        words[address].set(value, mask);
      }
    };
    for (const ConfigStep &step : configuration)
      std::visit(
          Overloaded{[&](const Write &write) { store(write.address, write.value, kAllBits); },
                     [&](const MaskWrite &write) { store(write.address, write.value, write.mask); },
                     [&](const BlockWrite &block) {
                       forEachWord(block, [&](uint32_t address, uint32_t value) {
                         store(address, value, kAllBits);
                       });
                     },
                     [](const MaskPoll &) {}},
          step);
  }

  Word at(uint32_t address) const {
    auto found = words.find(address);
    return found == words.end() ? Word{} : found->second;
  }

  Descriptor descriptor(const Device &device, TileCoord coord, int id) const {
    const TileSpec &tile = device.spec(coord);
    BdWords bd;
    for (int word = 0; word < tile.bdLayout.words(); ++word)
      bd.push_back(at(device.address(coord, tile.bd[id] + kWordBytes * word)).value);
    return tile.bdLayout.decode(bd);
  }
};

/// What a run leaves behind.
struct Aftermath {
  /// A channel's tasks from the sequence that no `sync` has accounted for: whether each issues a
  /// token.
  using Tasks = std::deque<bool>;

  std::set<uint32_t> changed;
  std::map<std::pair<TileCoord, DmaChannel>, Tasks> outstanding;

  Aftermath(const Device &device, const RunEffects &effects)
      : changed(effects.locks.begin(), effects.locks.end()) {
    auto store = [&](uint32_t address, uint32_t value) {
      changed.insert(address);
      if (roleOf(device, address) != Role::Queue)
        return;
      auto [coord, offset] = device.splitAddress(address);
      outstanding[{coord, *channelAt(device.spec(coord), offset - kWordBytes)}].push_back(
          fields::task_queue::kIssueToken.get(value));
    };
    for (const Instruction &instruction : effects.instructions)
      std::visit(
          Overloaded{[&](const Write &write) { store(write.address, write.value); },
                     [&](const MaskWrite &write) { store(write.address, write.value); },
                     [&](const BlockWrite &block) { forEachWord(block, store); },
                     [&](const AddressPatch &patch) {
                       changed.insert({patch.address, patch.address + kWordBytes});
                     },
                     // A carry into its second word would overflow any field.
                     [&](const UpdateRegister &update) { store(update.address, update.argument); },
                     [&](const Sync &sync) {
                       Tasks &tasks = outstanding[{sync.tile, sync.channel}];
                       if (auto ended = llvm::find(tasks, true); ended != tasks.end())
                         tasks.erase(tasks.begin(), std::next(ended));
                     },
                     [](const auto &) {}},
          instruction);
  }
};

/// Collects writes, and joins those to consecutive words.
class WriteList {
public:
  void add(uint32_t address, uint32_t value, uint32_t mask = kAllBits) {
    if (mask != kAllBits) {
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
  Transition(const Device &device, const Configuration &previous, const RunEffects &effects,
             const Configuration &next)
      : device(device), previous(device, previous), next(device, next), run(device, effects),
        changed(run.changed) {
    for (const Write &task : this->previous.tasks)
      changed.insert(task.address);
    addIterationCounters();
    touched = changed;
    for (const State *state : {&this->previous, &this->next})
      for (uint32_t address : llvm::make_first_range(state->words))
        touched.insert(address);
  }

  llvm::Error checkSafety(const State &overlay) const {
    for (uint32_t address : touched) {
      bool wasUsed = changed.contains(address) || previous.words.contains(address);
      auto [coord, offset] = device.splitAddress(address);
      if (wasUsed && roleOf(device, address) == Role::Other)
        return makeError(
            "the register at {0:x} of tile {1} is in use, and only a reset is known to "
            "undo that",
            offset, coord);
      if (wasUsed && routesToControlPort(device, address) &&
          (changed.contains(address) || previous.at(address) != overlay.at(address)))
        return makeError("control packets reach tile {0}, and may have changed any register",
                         coord);
    }
    for (const Write &task : previous.tasks)
      if (llvm::Error error = checkStaticTask(task))
        return error;
    for (const auto &[channel, tasks] : run.outstanding)
      if (llvm::is_contained(tasks, true))
        return makeError("a token of {0} of tile {1} is never awaited, and would end a later wait",
                         channel.second, channel.first);
    return llvm::Error::success();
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
  /// A channel counts iterations in the descriptor itself.
  void addIterationCounters() {
    std::set<TileCoord> running;
    for (uint32_t address : changed)
      if (roleOf(device, address) == Role::Queue)
        running.insert(device.splitAddress(address).tile);
    for (TileCoord coord : running) {
      const TileSpec &tile = device.spec(coord);
      for (int id = 0; id < tile.bds; ++id)
        if (previous.descriptor(device, coord, id)[BdField::IterationWrap])
          changed.insert(device.address(coord, tile.bdFieldOffset(id, BdField::IterationCurrent)));
    }
  }

  /// A sender that needs nothing from the sequence fills its stream whatever the sequence does.
  llvm::Error checkStaticTask(const Write &task) const {
    auto [coord, offset] = device.splitAddress(task.address);
    const TileSpec &tile = device.spec(coord);
    if (isShim(tile.kind))
      return makeError("shim {0} has a static DMA program, and a shim channel cannot be reset",
                       coord);
    if (channelAt(tile, offset - kWordBytes)->direction == DmaDirection::S2MM)
      return llvm::Error::success();
    Descriptor first =
        previous.descriptor(device, coord, fields::task_queue::kFirstBd.get(task.value));
    int64_t available = 0;
    for (const Window &window : device.dmaWindows(coord))
      if (int64_t lock = first[BdField::AcquireId] - window.lockBase;
          lock >= 0 && lock < tile.locks)
        available = previous.at(device.address(window.owner, tile.lockValue[lock])).value;
    int64_t wanted = first[BdField::AcquireValue];
    if (first[BdField::AcquireEnable] && (wanted < 0 ? available < -wanted : available != wanted))
      return llvm::Error::success();
    return makeError(
        "a channel of tile {0} sends without waiting for data, so words may be left in "
        "its stream",
        coord);
  }

  void stop() {
    for (uint32_t address : touched)
      if (roleOf(device, address) == Role::CoreControl &&
          (changed.contains(address) || previous.words.contains(address)))
        list.add(address, fields::core_control::kReset.mask());
    for (uint32_t address : changed) {
      if (roleOf(device, address) != Role::Queue ||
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
         word != next.words.end() && within(word->first, base, tile.programBytes); ++word)
      entry->second &= !changed.contains(word->first) && previous.at(word->first) == word->second;
    return true;
  }

  void update(uint32_t address) {
    Word before = previous.at(address);
    Word after = next.at(address);
    bool isUnknown = changed.contains(address);
    switch (Role role = roleOf(device, address)) {
    case Role::Program:
    case Role::Data:
      if (after.mask && (role == Role::Data || needsProgramWord(address)))
        list.add(address, after.value, after.mask);
      return;
    case Role::ChannelControl:
      if (!heldInReset.contains(address) && (isUnknown || before.value != after.value))
        list.add(address, after.value);
      return;
    case Role::Lock:
    case Role::Descriptor:
    case Role::Setting:
      if (isUnknown || before.value != after.value)
        list.add(address, after.value, isUnknown ? kAllBits : before.mask | after.mask);
      return;
    case Role::Other:
      if (after.mask)
        list.add(address, after.value, after.mask);
      else if (std::optional<uint32_t> value = resetValue(address))
        list.add(address, *value);
      return;
    case Role::Queue:
    case Role::CoreControl:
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
      if (roleOf(device, address) == Role::CoreControl)
        list.add(address, word.value | (fields::core_control::kReset.mask() & ~word.mask));
  }

  const Device &device;
  State previous;
  State next;
  Aftermath run;
  std::set<uint32_t> changed; ///< By the sequence, or by what the configuration set in motion.
  std::set<uint32_t> touched; ///< By the run or by either configuration.
  std::set<uint32_t> heldInReset;
  std::map<TileCoord, bool> sameProgram;
  WriteList list;
};

} // namespace

llvm::Expected<Configuration> reconfigure(const Device &device, const Configuration &previous,
                                          const RunEffects &effects, const Configuration &next,
                                          const Configuration &overlay) {
  Transition transition(device, previous, effects, next);
  if (llvm::Error error = transition.checkSafety(State(device, overlay)))
    return error;
  transition.waitForShims();
  return std::move(transition).writes();
}

Configuration tearDown(const Device &device, const Configuration &configuration,
                       const RunEffects &effects) {
  return Transition(device, configuration, effects, {}).writes();
}

} // namespace tessera
