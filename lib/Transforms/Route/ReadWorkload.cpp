#include "ReadWorkload.h"

#include "WrittenDescriptors.h"

#include "tessera/Dialect/NpuOps.h"
#include "tessera/Dialect/RoutingOps.h"
#include "tessera/Dialect/SequenceOps.h"
#include "tessera/Targets/Sequence/ChannelEvents.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

#include <set>

using namespace mlir;

namespace tessera {
namespace {

using routing::kUnbounded;

/// The most times that a core runs an op.
uint64_t mostRunsOf(Operation *op) {
  uint64_t runs = 1;
  for (; !isa<aie::CoreOp>(op); op = op->getParentOp()) {
    auto loop = dyn_cast<scf::ForOp>(op->getParentOp());
    std::optional<APInt> trips = loop ? loop.getStaticTripCount() : std::nullopt;
    if (!op->getBlock()->isEntryBlock() ||
        (!trips && !isa<aie::CoreOp, scf::IfOp, scf::IndexSwitchOp>(op->getParentOp())))
      return kUnbounded;
    runs = llvm::SaturatingMultiply<uint64_t>(runs, trips ? trips->getLimitedValue() : 1);
  }
  return runs;
}

class WorkloadReader {
public:
  explicit WorkloadReader(aie::DeviceOp device) : device(device) {}

  routing::Workload run() {
    for (Operation &op : *device.getBody()) {
      if (auto allocation = dyn_cast<aie::ShimDmaAllocationOp>(op))
        allocations[allocation.getSymNameAttr()] = allocation;
      else if (auto core = dyn_cast<aie::CoreOp>(op); core && coordOf(core.getTile()))
        readCore(core);
      else if (isDmaProgram(&op) && coordOf(op.getOperand(0)))
        for (const ChannelView &view : channelsOf(&op))
          readChannel(*coordOf(op.getOperand(0)), view);
    }
    for (auto cascade : device.getOps<aie::ConfigureCascadeOp>())
      readCascade(cascade);
    const SmallVector<SequenceSteps> sequences = sequencesOn(device);
    for (const SequenceSteps &steps : sequences)
      readSequence(steps);
    addLateStarts();
    addWrittenLockUses(sequences);
    addHiddenLockUses();
    return std::move(workload);
  }

private:
  using Channel = std::pair<TileCoord, DmaChannel>;

  /// What a sequence does with a channel.
  struct HostEvent {
    Channel channel;
    bool isAwait = false;
  };

  /// The channels that a sequence starts, and the actors that it waits for.
  struct SequenceUses {
    std::set<int> started;
    SmallVector<int> awaited;
  };

  routing::Actor &actor(int index) { return workload.actors[index]; }

  int addActor() {
    workload.actors.emplace_back();
    return static_cast<int>(workload.actors.size()) - 1;
  }

  int actorAt(const routing::Endpoint &port, bool sends) {
    auto [entry, isNew] = portActors.try_emplace({port, sends});
    if (isNew) {
      entry->second = addActor();
      (sends ? actor(entry->second).sends : actor(entry->second).receives).push_back(port);
    }
    return entry->second;
  }

  int actorOf(const Channel &channel) {
    return actorAt({channel.first, {Bundle::DMA, channel.second.index}},
                   channel.second.direction == DmaDirection::MM2S);
  }

  int indexOf(Value lock) {
    auto [entry, isNew] = locks.insert({lock, workload.initialCounts.size()});
    if (isNew) {
      auto declared = lock.getDefiningOp<aie::LockOp>();
      workload.initialCounts.push_back(declared ? std::max(declared.getInit().value_or(0), 0) : 0);
    }
    return entry->second;
  }

  /// A lock that no op declares starts at 0.
  int indexOf(LockPlace place) {
    auto [entry, isNew] = numberedLocks.try_emplace(place, workload.initialCounts.size());
    if (isNew)
      workload.initialCounts.push_back(0);
    return entry->second;
  }

  /// Returns whether the use adds or takes a known amount.
  bool addUse(routing::ActorStep &step, aie::UseLockOp use, uint64_t runs) {
    std::optional<int64_t> value = constantOf(use.getValue());
    bool counts = value >= 0 && use.getAction() != LockAction::Acquire && use.getAcqEn();
    uint64_t amount = counts && !device.getTarget().isAie1()
                          ? llvm::SaturatingMultiply<uint64_t>(*value, runs)
                          : kUnbounded;
    (use.getAction() == LockAction::Release ? step.releases : step.acquires)
        .push_back({indexOf(use.getLock()), amount});
    return amount != kUnbounded;
  }

  /// For an actor whose steps run in an order, or a number of times, that is not known.
  void stopCounting(int index) {
    actor(index).passes.reset();
    for (routing::ActorStep &step : actor(index).steps)
      for (routing::LockUse &use : step.releases)
        use.amount = kUnbounded;
  }

  void addAnyUse(int index, Value lock) {
    routing::LockUse use{indexOf(lock), kUnbounded};
    actor(index).steps.push_back({{use}, {use}});
  }

  void readCore(aie::CoreOp core) {
    TileCoord tile = *coordOf(core.getTile());
    int index = cores[tile] = addActor();
    for (int port : llvm::seq(device.getTarget().portCount(tile, PortSide::Slave, Bundle::Core))) {
      actor(index).sends.push_back({tile, {Bundle::Core, port}});
      actor(index).receives.push_back({tile, {Bundle::Core, port}});
    }
    if (core.getElfFile())
      kernelTiles.insert(tile);
    routing::ActorStep step;
    core.walk([&](Operation *op) {
      if (auto use = dyn_cast<aie::UseLockOp>(op)) {
        addUse(step, use, mostRunsOf(op));
        return;
      }
      if (isa<CallOpInterface>(op))
        kernelTiles.insert(tile);
      // It is passed on, to a function or a choice between locks.
      for (Value operand : op->getOperands())
        if (operand.getDefiningOp<aie::LockOp>())
          addAnyUse(index, operand);
    });
    actor(index).steps.push_back(std::move(step));
  }

  /// Returns whether all their amounts are known.
  bool addDescriptors(int index, ArrayRef<BdView> chain) {
    bool isKnown = true;
    for (BdView view : chain) {
      routing::ActorStep step;
      for (aie::UseLockOp use : {view.acquire, view.release})
        isKnown &= !use || addUse(step, use, 1);
      std::optional<int64_t> length = view.bd ? view.bd.getConstantLen() : 0;
      isKnown &= length.has_value();
      if (length > 0)
        step.words = llvm::divideCeil(*length * elementBits(view.bd.getBufferType()), 32);
      if (view.packet)
        step.packetId = view.packet->id;
      actor(index).steps.push_back(std::move(step));
    }
    return isKnown;
  }

  void readChannel(TileCoord tile, const ChannelView &view) {
    if (view.bds.empty())
      return;
    int index = actorOf({tile, view.channel});
    bool isOnlyChain = actor(index).steps.empty();
    Block *afterLast = view.bds.back().next;
    actor(index).passes = afterLast ? kUnbounded : view.repeatCount + 1;
    if (!addDescriptors(index, view.bds) || !isOnlyChain || view.isOutOfOrder ||
        (afterLast && afterLast != view.bds.front().block))
      stopCounting(index);
  }

  void readCascade(aie::ConfigureCascadeOp cascade) {
    std::optional<TileCoord> tile = coordOf(cascade.getTile());
    if (!tile || !cores.contains(*tile))
      return;
    for (Bundle side : {cascade.getInputDir(), cascade.getOutputDir()})
      if (auto other = cores.find(neighbour(*tile, side)); other != cores.end())
        actor(cores[*tile]).waitsFor.push_back(other->second);
  }

  std::optional<Channel> channelOn(Value tile, DmaChannel channel) const {
    return coordOf(tile) ? std::optional(Channel{*coordOf(tile), channel}) : std::nullopt;
  }

  std::optional<Channel> channelNamed(FlatSymbolRefAttr name) const {
    aie::ShimDmaAllocationOp allocation = allocations.lookup(name.getAttr());
    return allocation ? channelOn(allocation.getTile(), allocation.getDmaChannel()) : std::nullopt;
  }

  /// The channels that a task may run on. It may have passed through loops and branches.
  SmallVector<Channel, 1> channelsOfTask(Value task) const {
    Operation *op = task.getDefiningOp();
    std::optional<Channel> channel = op ? channelOfTask(op) : std::nullopt;
    return channel ? SmallVector<Channel, 1>{*channel}
                   : SmallVector<Channel, 1>(taskChannels.begin(), taskChannels.end());
  }

  std::optional<Channel> channelOfTask(Operation *op) const {
    return TypeSwitch<Operation *, std::optional<Channel>>(op)
        .Case<aiex::DmaConfigureTaskOp, aiex::DmaStartBdChainOp>(
            [&](auto task) { return channelOn(task.getTile(), task.getDmaChannel()); })
        .Case<aiex::DmaConfigureTaskForOp, aiex::DmaStartBdChainForOp>(
            [&](auto task) { return channelNamed(task.getAllocAttr()); })
        .Default(std::nullopt);
  }

  void readTask(Operation *op, const Channel &channel) {
    taskChannels.insert(channel);
    int index = actorOf(channel);
    if (op->getNumRegions() > 0 && !op->getRegion(0).empty())
      addDescriptors(index, chainFrom(op->getRegion(0).front()));
    for (Value argument : op->getOperands())
      if (argument.getDefiningOp<aie::LockOp>())
        addAnyUse(index, argument);
    if (auto name = op->getAttrOfType<FlatSymbolRefAttr>("symbol"))
      if (auto chain = device.lookupSymbol<aie::BdChainOp>(name))
        addDescriptors(index, chainFrom(chain.getBody().front()));
    hostDriven.insert(index);
  }

  void collectEvents(Operation *op, SmallVectorImpl<HostEvent> &events) {
    auto add = [&](std::optional<Channel> channel, bool isAwait) {
      if (channel)
        events.push_back({*channel, isAwait});
    };
    auto addPush = [&](const Channel &channel) {
      pushedByNumber.emplace(channel, firstPushedBy(op));
      add(channel, false);
    };
    if (std::optional<Channel> channel = channelOfTask(op)) {
      readTask(op, *channel);
      if (isa<aiex::DmaStartBdChainOp, aiex::DmaStartBdChainForOp>(op))
        add(channel, false);
    }
    TypeSwitch<Operation *>(op)
        .Case([&](aiex::DmaMemcpyNdOp copy) { add(channelNamed(copy.getMetadataAttr()), false); })
        .Case([&](aiex::DmaWaitOp wait) { add(channelNamed(wait.getSymbolAttr()), true); })
        .Case<aiex::DmaStartTaskOp, aiex::DmaAwaitTaskOp>([&](auto use) {
          for (const Channel &channel : channelsOfTask(use.getTask()))
            add(channel, isa<aiex::DmaAwaitTaskOp>(op));
        })
        .Case([&](aiex::ControlPacketOp packet) {
          const AddressRole role = AddressRole::of(device.getTarget(), packet.getAddress());
          if (role.kind == AddressRole::Queue && packet.getData())
            addPush({role.tile, role.channel});
        })
        .Default([&](Operation *) {
          std::optional<ChannelEvent> event = channelEventOf(device.getTarget(), op);
          if (event && event->kind == ChannelEvent::Push)
            addPush({event->tile, event->channel});
          else if (event &&
                   (event->kind == ChannelEvent::Token || event->kind == ChannelEvent::Clear))
            add(Channel{event->tile, event->channel}, true);
        });
  }

  /// What a sequence starts or sets comes only after all that it has waited for.
  void readSequence(const SequenceSteps &steps) {
    llvm::SetVector<int> awaited;
    std::map<int, int> queued;
    llvm::MapVector<int, size_t> awaitedBeforeLastStart;
    int host = addActor();
    SequenceUses &uses = sequenceUses.emplace_back();
    for (Operation *top : steps) {
      SmallVector<HostEvent> events;
      SmallVector<Value> setLocks;
      bool writes = false;
      top->walk<WalkOrder::PreOrder>([&](Operation *op) {
        collectEvents(op, events);
        if (auto set = dyn_cast<aiex::SetLockOp>(op))
          setLocks.push_back(set.getLock());
        writes |= isa<aiex::Write32Op, aiex::MaskWrite32Op, aiex::ControlPacketOp>(op);
      });
      // In a loop, anything may come after anything else, and any queue may fill up.
      bool repeats = top->getNumRegions() > 0;
      for (const HostEvent &event : events) {
        int index = actorOf(event.channel);
        if (event.isAwait) {
          awaited.insert(index);
          awaited.insert(actorAt({event.channel.first, {Bundle::TileControl, 0}}, true));
        } else if (repeats || ++queued[index] > kTaskQueueDepth) {
          awaited.insert(index);
        }
      }
      for (const HostEvent &event : events)
        if (!event.isAwait) {
          awaitedBeforeLastStart[actorOf(event.channel)] = awaited.size();
          uses.started.insert(actorOf(event.channel));
        }
      for (Value lock : setLocks)
        actor(host).steps.push_back({{}, {{indexOf(lock), kUnbounded}}});
      if (writes)
        registerWriters.insert(host);
      if (writes || !setLocks.empty())
        awaitedBeforeLastStart[host] = awaited.size();
    }
    for (auto [index, count] : awaitedBeforeLastStart) {
      llvm::append_range(actor(index).waitsFor, awaited.getArrayRef().take_front(count));
      hostDriven.insert(index);
    }
    for (int index : hostDriven)
      stopCounting(index);
    uses.awaited.assign(awaited.begin(), awaited.end());
  }

  /// A channel that only another sequence starts stands still for all that this one waits for.
  void addLateStarts() {
    std::set<int> started;
    for (const SequenceUses &uses : sequenceUses)
      started.insert(uses.started.begin(), uses.started.end());
    for (const SequenceUses &uses : sequenceUses)
      for (int index : started)
        if (!uses.started.contains(index))
          llvm::append_range(actor(index).waitsFor, uses.awaited);
  }

  void addWrittenLockUses(ArrayRef<SequenceSteps> sequences) {
    if (pushedByNumber.empty())
      return;
    for (auto lock : device.getOps<aie::LockOp>())
      if (std::optional<TileCoord> tile = coordOf(lock.getTile()); tile && lock.getLockID())
        numberedLocks[{*tile, *lock.getLockID()}] = indexOf(lock.getResult());
    const WrittenDescriptors written(device, sequences);
    for (const auto &[channel, first] : pushedByNumber) {
      const ChainLocks used = written.locksFrom(channel.first, first);
      routing::ActorStep step;
      for (LockPlace place : used.acquired)
        step.acquires.push_back({indexOf(place), kUnbounded});
      for (LockPlace place : used.released)
        step.releases.push_back({indexOf(place), kUnbounded});
      actor(actorOf(channel)).steps.push_back(std::move(step));
    }
  }

  /// A lock that the design only acquires or only releases may have its other side in a kernel,
  /// or in a write to its register.
  void addHiddenLockUses() {
    llvm::BitVector acquired(workload.initialCounts.size()), released(acquired);
    for (const routing::Actor &each : workload.actors)
      for (const routing::ActorStep &step : each.steps) {
        for (routing::LockUse use : step.acquires)
          acquired.set(use.lock);
        for (routing::LockUse use : step.releases)
          released.set(use.lock);
      }
    for (auto [lock, index] : locks) {
      Value owner = ownerOf(lock);
      if ((acquired[index] && released[index]) || !owner || !coordOf(owner))
        continue;
      for (TileCoord tile : kernelTiles)
        if (device.getTarget().coreWindow(tile, *coordOf(owner)))
          addAnyUse(cores[tile], lock);
      if (!released[index])
        for (int host : registerWriters)
          actor(host).steps.push_back({{}, {{index, kUnbounded}}});
    }
  }

  aie::DeviceOp device;
  routing::Workload workload;
  llvm::MapVector<Value, int> locks;
  std::map<std::pair<routing::Endpoint, bool>, int> portActors;
  std::map<TileCoord, int> cores;
  std::set<TileCoord> kernelTiles;
  DenseMap<StringAttr, aie::ShimDmaAllocationOp> allocations;
  std::set<Channel> taskChannels;
  std::set<std::pair<Channel, std::optional<int>>> pushedByNumber; ///< With the first descriptor.
  std::map<LockPlace, int> numberedLocks;
  std::vector<SequenceUses> sequenceUses;
  std::set<int> hostDriven;
  std::set<int> registerWriters;
};

} // namespace

routing::Workload readWorkload(aie::DeviceOp device) { return WorkloadReader(device).run(); }

} // namespace tessera
