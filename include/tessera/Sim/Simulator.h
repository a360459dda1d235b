// A simulated AIE2 or AIE2P array, which learns all it knows from register writes.
#pragma once

#include "tessera/Formats/InstructionStream.h"
#include "tessera/Sim/Names.h"
#include "tessera/Sim/Observer.h"
#include "tessera/Sim/Outcome.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <variant>

namespace tessera::sim {

struct Statistics;

/// With Options::countsOnly, a word of this value stands for data that is not known. It is no valid
/// packet header, and a real value that happens to equal it only makes a check give up.
constexpr uint32_t kUnknownWord = 0xF5F5F5F5;

/// A slave port of a tile's switch, by its physical index.
using SwitchInput = std::pair<TileCoord, int>;
/// A channel or a switch input, whose every descriptor or packet can be made to start late.
using Laggard = std::variant<Unit, SwitchInput>;
/// How late. It is longer than it takes to fill a mem tile.
constexpr Cycle kLagCycles = 200'000;

struct MemoryRange {
  TileCoord owner;
  uint32_t address = 0;
  uint32_t bytes = 0;
  auto operator<=>(const MemoryRange &) const = default;
};

struct Options {
  /// Moves each stream word by itself. Slow, and gives the same data and timeline.
  bool wordByWord = false;
  /// How long cores and channels may run after a configuration, before the next instruction.
  Cycle settleCycles = 250'000;
  /// How long data in flight may drain after the last instruction.
  Cycle drainCycles = 250'000;
  /// A run hangs when this many cycles, or scheduler steps, pass in which no instruction ends and
  /// no shim task advances.
  Cycle stallCycles = 2'000'000'000;
  uint64_t stallSteps = 30'000'000;
  /// While a core's state keeps changing, those limits start again, up to this many cycles in all.
  Cycle busyCycles = 32'000'000'000;
  /// Observers outlive the simulator.
  TimelineObserver *timeline = nullptr;
  MemoryObserver *memory = nullptr;
  /// Called every so often in a launch, with the index of the instruction under way.
  std::function<void(size_t instruction, const Statistics &)> progress;
  /// Varies the speed of cores, the start of transfers and the turns at arbiters.
  std::optional<uint32_t> scheduleSeed;
  /// Watches the memories of core tiles for overruns, races and reads of unwritten bytes. Programs
  /// must announce their accesses.
  bool sanitize = false;
  /// Channels move kUnknownWord in place of data, except from host buffers that have bytes. Where
  /// the hardware would act on such a word, the run stops with a fault of the kind Undecided.
  bool countsOnly = false;
  /// In steps of the scheduler, or work that takes as long. Reaching it is likewise Undecided.
  uint64_t workLimit = UINT64_MAX;
  /// With `countsOnly`, and if all launches are of the same stream: finds steady states, and skips
  /// their repeats. Those take no cycles, and add nothing to the statistics.
  bool skipsRepeats = false;
  /// For that, all data memory that any program or poll reads.
  std::vector<MemoryRange> decisiveMemory;
  /// With `countsOnly`: cores and channels take no time, and move only as far as the waits of the
  /// sequence need. A launch that ends so, with no warning but of leftovers, ends alike under every
  /// timing. One that has a race, or uses more than locks and circuits, stops as Undecided.
  bool untimed = false;
  /// Cores and transfers are as slow as any schedule seed can make them.
  bool slowest = false;
  std::optional<Laggard> laggard;
  /// Warns of data that a launch leaves behind, which a later sequence may be meant to take.
  bool findsLeftovers = false;
  /// Channels wait for their turn at a bank too, where otherwise only machine code does. Slower,
  /// since both then go in step with the array.
  bool arbitratesBanks = false;
  /// For a core whose program memory holds something other than a stand-in image, unless
  /// Image::cores names its tile.
  MachineLoader machineLoader;
};

/// Sets Options::busyCycles from TESSERA_CYCLE_LIMIT, if that is set.
llvm::Error readCycleLimit(Options &options);

/// What loading one device's PDI does.
struct Image {
  Configuration configuration;
  DesignNames names;
  /// What a core runs when its program memory holds no stand-in image.
  std::map<TileCoord, CoreLoader> cores;
};

/// The caller's memory, which shim channels read and write in place during a launch.
struct HostBuffer {
  llvm::MutableArrayRef<uint8_t> bytes;
  std::string name; ///< For reports; may be empty.
  /// With Options::countsOnly and no bytes: a transfer beyond this size gets a warning.
  std::optional<uint64_t> declaredBytes;
};

struct Launch {
  /// By the argument index of address patches. Patches may carry kHostAddressBias or not.
  std::vector<HostBuffer> buffers;
  std::vector<uint32_t> scratchpad; ///< Missing words are 0.
  SequenceNames names;
};

/// Totals since the simulator was made.
struct Statistics {
  Cycle cycles = 0;
  uint64_t steps = 0;          ///< Of the scheduler.
  uint64_t wordsMoved = 0;     ///< Read or written by DMA channels.
  uint64_t controlPackets = 0; ///< Received by control ports.
  /// With Options::skipsRepeats: writes to a shim's descriptor that a task still needed.
  uint64_t editsInFlight = 0;
  /// Likewise: the state has been seen to repeat for ever, in a wait that therefore never ends.
  bool isLivelocked = false;
  uint64_t work = 0; ///< What counts towards Options::workLimit.
};

class Array;
class Instruments;

/// Simulators share no state, so each may run on a thread of its own.
class Simulator {
public:
  /// Refuses a device of another architecture.
  static llvm::Expected<Simulator> create(const Device &device, const Options &options = {});
  Simulator(Simulator &&) noexcept;
  Simulator &operator=(Simulator &&) noexcept;
  ~Simulator();

  /// Makes a program known to cores that hold standInImage(hash).
  void addProgram(uint64_t hash, CoreLoader loader);
  /// Is asked for a hash that addProgram was not given. Its error says why there is no such
  /// program.
  void setProgramFinder(std::function<llvm::Expected<CoreLoader>(uint64_t hash)> finder);
  /// Makes an image known to `load_pdi`.
  void addImage(uint32_t id, Image image);
  /// Does what `load_pdi` does: unless this image was the last loaded, resets the array, applies
  /// the image and lets the array settle.
  Outcome load(uint32_t id);
  /// Applies writes to the array as it is, and lets it settle.
  Outcome configure(const Configuration &configuration);
  /// Runs a sequence. State carries over to the next launch; after a fault, all that follow fail.
  Outcome launch(const InstructionStream &stream, const Launch &launch);

  /// Begins a launch, and runs none of it. Both arguments and the buffers must last until it ends.
  /// A later start, load or configuration abandons it, with the instructions that it has not run.
  void start(const InstructionStream &stream, const Launch &launch);
  /// Runs the launch to its end, or returns nothing as soon as `condition` holds. That is asked
  /// after each cycle in which something happened, so each call gets further. It may read the
  /// simulator, and a null one never holds. Host buffers are up to date once the call returns.
  ///
  /// Pauses change no result and no timeline, unless the design has a data race. With no launch
  /// under way, the array runs by itself until it has settled.
  std::optional<Outcome> runUntil(llvm::function_ref<bool()> condition);
  /// As runUntil, without a pause.
  Outcome finish() { return *runUntil(nullptr); }
  /// Whether runUntil has more to do.
  bool isRunning() const;

  /// Accesses by the host to the word at an array address, in a pause or between launches. They
  /// take no time and have all the effects of a sequence's. The next outcome tells of their faults.
  llvm::Expected<uint32_t> readRegister(uint32_t address);
  llvm::Error writeRegister(uint32_t address, uint32_t value);

  /// With Options::skipsRepeats, after each launch that ends: skips the launches that can be seen
  /// to repeat earlier ones, and returns how many. Nothing if all that follow do.
  std::optional<uint64_t> skipLaunches();
  /// Replaces Options::workLimit.
  void limitWork(uint64_t steps);

  /// The word at an array address, without the side effects of a read. 0 off the device.
  uint32_t peek(uint32_t address) const;
  /// The registers that hold a value other than 0, by array address. Memories are left out.
  std::map<uint32_t, uint32_t> registers() const;
  /// A tile that words in the streams are still on their way to.
  std::optional<TileCoord> tileAwaitingWords() const;
  /// The parts whose lateness might have changed the launches so far: inputs that shared an
  /// arbiter, and shim channels that had several tasks, if a descriptor was used again or a queue
  /// could fill.
  std::vector<Laggard> racers() const;
  /// Those of the program that a tile's core runs, as at the core's own clock. Host code has none.
  std::vector<CoreRegister> coreRegisters(TileCoord tile);
  /// Empty for a shim.
  llvm::MutableArrayRef<uint8_t> memory(TileCoord tile);
  Statistics statistics() const;

private:
  explicit Simulator(std::unique_ptr<Array> array);
  std::unique_ptr<Array> array;
  std::unique_ptr<Instruments> instruments;
};

} // namespace tessera::sim
