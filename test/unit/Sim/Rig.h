// Builds small designs out of register writes, for the simulator's tests and benchmark.
#pragma once

#include "tessera/Sim/Simulator.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>
#include <set>

namespace tessera::sim::rig {

using Words = std::vector<uint32_t>;
using Fields = std::initializer_list<std::pair<BdField, int64_t>>;

constexpr TileCoord kShim{0, 0}, kMem{0, 1}, kCore{0, 2}, kUpperCore{0, 3};
constexpr DmaChannel kIn0{DmaDirection::S2MM, 0}, kIn1{DmaDirection::S2MM, 1};
constexpr DmaChannel kOut0{DmaDirection::MM2S, 0}, kOut1{DmaDirection::MM2S, 1};
constexpr Port kDma0{Bundle::DMA, 0}, kDma1{Bundle::DMA, 1}, kControl{Bundle::TileControl, 0};
constexpr Port kCorePort{Bundle::Core, 0};
/// What a core adds to the number of one of its own locks.
constexpr int kOwnLocks = 48;

inline Words countFrom(uint32_t first, size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), first);
  return words;
}

inline Descriptor with(Descriptor bd, Fields fields) {
  for (auto [field, value] : fields)
    bd[field] = value;
  return bd;
}

inline Descriptor linear(int64_t words, Fields fields = {}) {
  return with(with({}, {{BdField::Length, words}, {BdField::Valid, 1}}), fields);
}

/// A core program as a list of steps, each of which is tried until it succeeds.
class Script final : public CoreProgram {
public:
  using Step = std::function<bool(CoreServices &)>;

  Script(CoreServices &core, std::vector<Step> steps, uint64_t rounds)
      : core(core), steps(std::move(steps)), rounds(rounds) {}

  State resume() override {
    for (Cycle start = core.clock(); next / steps.size() < rounds; ++next)
      if (core.clock() - start > kQuantumCycles || !steps[next % steps.size()](core))
        return State::Suspended;
    return State::Done;
  }
  void restart() override { next = 0; }

  static Step acquire(int id, int count = 1) {
    return [=](CoreServices &core) { return core.acquire(kOwnLocks + id, -count); };
  }
  static Step release(int id, int count = 1) {
    return [=](CoreServices &core) { return core.release(kOwnLocks + id, count); };
  }
  static Step work(Cycle cycles) {
    return [=](CoreServices &core) { return core.spend(cycles), true; };
  }
  static Step event(int number) {
    return [=](CoreServices &core) { return core.event(number), true; };
  }

private:
  CoreServices &core;
  std::vector<Step> steps;
  uint64_t rounds;
  uint64_t next = 0;
};

constexpr uint64_t kForever = UINT64_MAX;

inline CoreLoader scripted(const std::vector<Script::Step> &steps, uint64_t rounds = 1) {
  return [=](CoreServices &core) -> llvm::Expected<std::unique_ptr<CoreProgram>> {
    return std::make_unique<Script>(core, steps, rounds);
  };
}

struct Timeline final : TimelineObserver {
  void record(const Interval &interval) override { intervals.insert(interval); }

  std::vector<Interval> of(Unit unit, Activity activity) const {
    std::vector<Interval> found;
    for (const Interval &interval : intervals)
      if (interval.unit == unit && interval.activity == activity)
        found.push_back(interval);
    return found;
  }

  std::multiset<Interval> intervals;
};

/// Writes go into the configuration until beginSequence(), and into the sequence after it.
class Rig {
public:
  struct End {
    TileCoord tile;
    Port port;
  };
  /// Packet switching: the id, and the arbiter that it uses in every switch.
  struct Packets {
    uint32_t id = 0;
    uint32_t arbiter = 0;
    bool keepsHeader = false;
  };

  explicit Rig(llvm::StringRef name = "npu2_2col")
      : device(*Device::named(name)), stream(InstructionStream::emptyFor(device)) {
    packetFlow({kShim, kControl}, {kShim, {Bundle::South, 0}}, 0, {0, 5, true});
  }

  template <typename Step>
  void emit(Step step) {
    if constexpr (std::is_constructible_v<ConfigStep, Step>)
      if (!inSequence)
        return image.configuration.push_back(std::move(step));
    stream.instructions.push_back(std::move(step));
  }
  void beginSequence() { inSequence = true; }

  void write(TileCoord tile, uint32_t offset, uint32_t value) {
    emit(Write{device.address(tile, offset), value});
  }
  void fill(TileCoord tile, uint32_t offset, Words words) {
    emit(BlockWrite{device.address(tile, offset), std::move(words)});
  }
  void setLock(TileCoord tile, int id, int value) {
    write(tile, device.spec(tile).lockValue[id], value);
  }

  /// Addresses and lock ids are the tile's own, without a window.
  void setBd(TileCoord tile, int id, Descriptor bd) {
    if (device.kindOf(tile) == TileKind::Mem) {
      Window own = *device.dmaWindow(tile, tile);
      bd[BdField::Address] += own.addressBase / kWordBytes;
      bd[BdField::AcquireId] += own.lockBase;
      bd[BdField::ReleaseId] += own.lockBase;
    }
    BdWords words = llvm::cantFail(device.spec(tile).bdLayout.encode(bd));
    fill(tile, device.spec(tile).bd[id], {words.begin(), words.end()});
  }
  void push(TileCoord tile, DmaChannel channel, int bd, int passes = 1, bool token = false) {
    write(tile, device.spec(tile).queueOffset(channel),
          bd | (passes - 1) << 16 | uint32_t{token} << 31);
  }
  void start(TileCoord tile, DmaChannel channel, int id, const Descriptor &bd, int passes = 1) {
    setBd(tile, id, bd);
    push(tile, channel, id, passes);
  }
  void startHost(DmaChannel channel, int id, uint32_t argument, const Descriptor &bd,
                 uint64_t offsetBytes = 0, int passes = 1) {
    setBd(kShim, id, bd);
    emit(AddressPatch{device.spec(kShim).bdFieldOffset(id, BdField::Address), argument,
                      offsetBytes});
    push(kShim, channel, id, passes, true);
  }
  void await(DmaChannel channel, TileCoord tile = kShim) { emit(Sync{tile, channel}); }

  /// A looping chain over `depth` objects, which takes one lock and gives another.
  void ring(TileCoord tile, DmaChannel channel, int firstBd, int depth, const Descriptor &object,
            int takes, int gives) {
    for (int i = 0; i < depth; ++i)
      setBd(
          tile, firstBd + i,
          with(object, {{BdField::Address, object[BdField::Address] + i * object[BdField::Length]},
                        {BdField::AcquireEnable, 1},
                        {BdField::AcquireId, takes},
                        {BdField::AcquireValue, -1},
                        {BdField::ReleaseId, gives},
                        {BdField::ReleaseValue, 1},
                        {BdField::UseNext, 1},
                        {BdField::NextBd, firstBd + (i + 1) % depth}}));
    push(tile, channel, firstBd);
  }

  /// Flows run up or down one column, on the wires numbered `lane`.
  void flow(End from, End to, int lane) { route(from, to, lane, std::nullopt); }
  void packetFlow(End from, End to, int lane, Packets packets) { route(from, to, lane, packets); }

  /// Host to mem tile to core, where the core passes each object on, and back the same way.
  /// `order` gives the pattern in which the mem tile reads and writes the core's objects.
  void roundTrip(int objectWords, Cycle coreCycles, Fields order = {}) {
    flow({kShim, kDma0}, {kMem, kDma0}, 0);
    flow({kMem, kDma0}, {kCore, kDma0}, 0);
    flow({kCore, kDma0}, {kMem, kDma1}, 0);
    flow({kMem, kDma1}, {kShim, kDma0}, 0);
    Descriptor there = linear(objectWords);
    Descriptor back = linear(objectWords, {{BdField::Address, 2 * objectWords}});
    ring(kMem, kIn0, 0, 2, there, 0, 1);
    ring(kMem, kOut0, 2, 2, with(there, order), 1, 0);
    ring(kCore, kIn0, 0, 2, there, 0, 1);
    ring(kCore, kOut0, 2, 2, there, 2, 0);
    ring(kMem, kIn1, 24, 2, with(back, order), 2, 3);
    ring(kMem, kOut1, 26, 2, back, 3, 2);
    setLock(kMem, 0, 2);
    setLock(kMem, 2, 2);
    setLock(kCore, 0, 2);
    program(kCore, scripted({Script::acquire(1), Script::event(0), Script::work(coreCycles),
                             Script::event(1), Script::release(2)},
                            kForever));
  }

  void program(TileCoord tile, CoreLoader loader) {
    image.cores[tile] = std::move(loader);
    write(tile, device.spec(tile).coreControl, 1);
  }

  /// Loads the configuration, the first time, and launches the sequence.
  Outcome run() {
    Outcome loaded = startLaunch();
    return loaded.done() ? simulator->finish() : loaded;
  }
  /// As run(), but runs none of the sequence. Returns how the load went.
  Outcome startLaunch() {
    if (!simulator) {
      simulator = llvm::cantFail(Simulator::create(device, options));
      simulator->addImage(1, image);
      if (Outcome loaded = simulator->load(1); !loaded.done())
        return loaded;
    }
    launch.buffers.clear();
    for (Words &words : buffers)
      launch.buffers.push_back(
          {{reinterpret_cast<uint8_t *>(words.data()), words.size() * kWordBytes}});
    simulator->start(stream, launch);
    return {};
  }
  /// The whole of what a run prints, which is nothing if all is well.
  std::string report() {
    std::string text;
    llvm::raw_string_ostream os(text);
    outcome = run();
    outcome.print(os);
    return text;
  }

  uint32_t peek(TileCoord tile, uint32_t offset) const {
    return simulator->peek(device.address(tile, offset));
  }
  Words memory(TileCoord tile, uint32_t firstWord, size_t count) const {
    Words words;
    for (size_t i = 0; i < count; ++i)
      words.push_back(peek(tile, (firstWord + i) * kWordBytes));
    return words;
  }

  const Device &device;
  Options options;
  Image image;
  InstructionStream stream;
  Launch launch;
  std::vector<Words> buffers;
  std::optional<Simulator> simulator;
  Outcome outcome;

private:
  Port throughMux(End end, PortSide side) {
    if (end.tile.row != 0 || end.port.bundle != Bundle::DMA)
      return end.port;
    const ShimMuxPath &path = *device.shimMuxPath(side, end.port);
    emit(MaskWrite{device.address(end.tile, path.offset), path.field.put(path.value),
                   path.field.mask()});
    return {Bundle::South, path.southChannel};
  }

  void route(End from, End to, int lane, std::optional<Packets> packets) {
    Bundle way = to.tile.row > from.tile.row ? Bundle::North : Bundle::South;
    Port slave = throughMux(from, PortSide::Slave);
    for (TileCoord tile = from.tile; tile != to.tile; tile = neighbour(tile, way)) {
      connect(tile, slave, {way, lane}, packets, false);
      slave = {opposite(way), lane};
    }
    connect(to.tile, slave, throughMux(to, PortSide::Master), packets,
            packets && !packets->keepsHeader);
  }

  void connect(TileCoord tile, Port from, Port to, std::optional<Packets> packets, bool drops) {
    constexpr uint32_t kEnable = 1U << 31, kPacketMode = 1U << 30;
    const SwitchSpec &spec = device.spec(tile).streamSwitch;
    int slave = *spec.indexOf(PortSide::Slave, from), master = *spec.indexOf(PortSide::Master, to);
    if (!packets) {
      write(tile, spec.masterOffset(master), kEnable | slave);
      return write(tile, spec.slaveOffset(slave), kEnable);
    }
    // Each master of an arbiter gets a select of its own.
    std::vector<int> &masters = mastersByArbiter[{tile, packets->arbiter}];
    if (!llvm::is_contained(masters, master))
      masters.push_back(master);
    uint32_t select = llvm::find(masters, master) - masters.begin();
    write(tile, spec.masterOffset(master),
          kEnable | kPacketMode | uint32_t{drops} << 7 | 8U << select | packets->arbiter);
    write(tile, spec.slaveOffset(slave), kEnable | kPacketMode);
    write(tile, spec.slotOffset(slave, slotsUsed[{tile, slave}]++),
          packets->id << 24 | 0x1F0100 | select << 4 | packets->arbiter);
  }

  bool inSequence = false;
  std::map<std::pair<TileCoord, int>, std::vector<int>> mastersByArbiter;
  std::map<std::pair<TileCoord, int>, int> slotsUsed;
};

} // namespace tessera::sim::rig
