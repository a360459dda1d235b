// The hardware around a core's program: control and status, program memory, clock and ports.
#pragma once

#include "Events/EventUnit.h"
#include "Reporter.h"
#include "Stream/Link.h"
#include "tessera/Sim/CoreJournal.h"
#include "tessera/Sim/MachineServices.h"

namespace tessera::sim {

class Array;
class Tile;
class TileMemory;

/// What a core is doing, for whoever wants to look.
struct CoreState {
  enum class Stall : uint8_t {
    None,
    Lock,
    StreamIn,
    StreamOut,
    CascadeIn,
    CascadeOut,
    Bus,
    Memory
  };

  bool hasDone(CoreEvent event) const { return eventsDone & bitOf(event); }

  bool isDone = false;
  Stall stall = Stall::None;
  LockRef awaitedLock;
  int awaitedValue = 0;
  uint64_t eventsDone = 0; ///< One bit for each kind of request that has ever completed.
  Link *streamOut = nullptr;
};

class CoreUnit final : public Agent, private MachineServices, private CoreState {
public:
  explicit CoreUnit(Tile &home);

  uint32_t readControl() const;
  void writeControl(uint32_t value);
  uint32_t status() const;
  uint32_t readProgram(uint32_t word) const;
  void writeProgram(uint32_t word, uint32_t value);
  /// A register that a stalled access depends on has changed, here or in a neighbour.
  void retryStalled();
  void connect(Link *link);

  void step() override;
  void streamChanged() override;

  const CoreState &state() const { return *this; }
  const CoreProgram *loadedProgram() const { return program.get(); }
  SourcePlace place() const;
  /// The neighbour whose cascade faces this core's, if it does.
  CoreUnit *cascadeSource() const;
  CoreUnit *cascadeTarget() const;
  Bundle cascadeInput() const;
  Bundle cascadeOutput() const;
  bool isActive() const { return isEnabled && !isInReset && !isDone; }
  bool hasStarted() const { return isActive() || isDone; }
  bool hasProcessorBus() const;
  void watchCourse();
  /// Whether it has computed since watchCourse, without coming back to an earlier state.
  bool keepsChanging() const;
  void addTo(State &state);

  /// Whether a start would load machine code.
  bool holdsMachineCode() const;
  /// At the array's time, which the program may be ahead of.
  std::optional<uint32_t> programCounter() const;
  /// " (at address 0x40, in `scale`)" for machine code, and otherwise nothing.
  std::string describeAddress(std::optional<uint32_t> address = {}) const;
  std::vector<CoreRegister> registers() const;
  /// The word at an offset of the tile, if that shows a register of the program.
  std::optional<uint32_t> peekProgram(uint32_t offset) const;

  Tile &home;
  Link streamIn;
  ActivityLog log;

private:
  struct CascadeEntry {
    CascadeWord word;
    Cycle arrival;
  };
  struct Footstep {
    Cycle time;
    uint32_t programCounter;
    llvm::ArrayRef<uint16_t> following; ///< Those of the next cycles, in a stretch.
  };
  /// Where an access lands. A load that reads ahead past all memory has none.
  struct Landing {
    const Window *window;
    TileMemory *memory;
    uint32_t offset;
  };
  /// Two loads and a store.
  static constexpr unsigned kUsualAccesses = 3;

  const Device &device() const override;
  TileCoord tile() const override;
  llvm::MutableArrayRef<uint8_t> memory(TileCoord owner) override;
  void spend(Cycle cycles) override { journal.advance(cycles * slowdown); }
  void spendOnVectors(Cycle cycles) override;
  Cycle clock() const override { return journal.clock(); }
  void event(int number) override;
  bool acquire(int lockId, int value) override;
  bool release(int lockId, int value) override;
  bool putStream(Beat beat) override;
  bool getStream(Beat &beat) override;
  bool putCascade(const CascadeWord &word) override;
  bool getCascade(CascadeWord &word) override;
  bool readRegister(uint32_t offset, uint32_t &value) override;
  bool writeRegister(uint32_t offset, uint32_t value) override;
  bool access(const MemoryAccess &access) override;
  void fault(std::string message) override { faultAt(std::move(message), std::nullopt); }
  void warn(std::string message) override { warnAt(std::move(message), std::nullopt); }
  llvm::ArrayRef<uint8_t> fetch(uint32_t address) const override;
  uint64_t programVersion() const override { return programWrites; }
  Readiness readinessOf(const Issue &bundle) override;
  bool issue(const Issue &bundle) override;
  bool takesStretches() const override;
  bool hasTimeFor(Cycle cycles) const override { return clock() + cycles <= quantumEnd; }
  void commit(const Stretch &stretch) override;

  void faultAt(std::string message, std::optional<uint32_t> address);
  void warnAt(std::string message, std::optional<uint32_t> address);
  bool prepareProgram();
  /// Null if there is nothing to run.
  llvm::Expected<std::unique_ptr<CoreProgram>> loadProgram();
  const CoreLoader *findLoader();
  /// Passes on what the core did while it computed, and returns how far its clock has come.
  Cycle readJournal() { return journal.hasEntries() ? replayJournal() : clock(); }
  Cycle replayJournal();
  void replay(const CoreJournal::Entry &entry);
  void noteListeners();
  /// Brings the array's time up to the core's, or asks to be woken when it gets there.
  bool catchUp();

  // The parts of requests. Those that return a bool give what the service is to return.
  bool isOpen(Stall port) const;
  bool await(Stall port) { return catchUp() && (isOpen(port) || stallOn(port)); }
  bool stallOn(Stall reason);
  bool complete(Cycle cycles = 1);
  bool requestLock(LockRef lock, LockRequest request);
  void releaseLock(LockRef lock, int value);
  void pushStream(Beat beat);
  Beat popStream();
  void pushCascade(const CascadeWord &word);
  CascadeWord popCascade();
  void useBus(BusAccess &bus);

  // The parts of a bundle, likewise.
  std::optional<Landing> locate(const DataAccess &access);
  bool missMemory(uint32_t address, int64_t bytes, bool writes, bool isImplicit,
                  std::optional<uint32_t> origin);
  bool namesOnlyWhatExists(const Issue &bundle);
  Stall obstacleTo(const Issue &bundle);
  bool awaitPorts(const Issue &bundle);
  Cycle claimBanks(const Issue &bundle, llvm::ArrayRef<Landing> places);
  bool awaitBanks(const Issue &bundle, llvm::ArrayRef<Landing> places);
  void stallAhead(Activity reason, Cycle cycles);
  bool announce(const Issue &bundle, llvm::ArrayRef<Landing> places);
  void noteBundle(CoreEvents events);
  void tellListeners(uint32_t address, CoreEvents events);
  llvm::ArrayRef<Stretch::Access> claimWhileFree(llvm::ArrayRef<Stretch::Access> accesses,
                                                 Cycle start);
  void passCycles(const Stretch &stretch, size_t first, size_t count);
  static void moveData(const Issue &bundle, llvm::ArrayRef<Landing> places);
  void usePorts(const Issue &bundle);

  void raise(CoreEvent event);
  void noteDone(CoreEvent event);
  void showState();
  bool accessBus(BusAccess &bus);
  /// These two fault for what does not exist.
  bool isRegister(uint32_t offset);
  std::optional<LockRef> lockNamed(int id);
  Cycle nextCascadeArrival() const;
  CoreUnit *coreTowards(Bundle direction) const;

  Array &array;
  llvm::SmallVector<Window, 4> windows;
  llvm::SmallVector<TileMemory *, 4> windowMemories; ///< Once a program runs, as the next.
  std::array<TileMemory *, Stretch::kPages> pageMemories{};
  std::vector<uint32_t> programMemory;
  uint64_t programWrites = 0;
  bool isEnabled = false;
  bool isInReset = true;
  bool needsLoad = true;
  bool needsRestart = true;
  bool hasReturned = false;

  CoreJournal journal;
  bool hasListeners = false; ///< Without any, host code's events need no entries.
  bool watchesProgramCounter = false;
  Cycle quantumEnd = 0;        ///< No bundle issues from this cycle on, until the next step.
  std::vector<Footstep> trail; ///< The bundles of the latest step.
  Cycle slowdown = 1;          ///< Of computation, under a schedule seed.
  int awaitedWindow = 0;
  std::optional<Cycle> bankTurn; ///< Booked for the stalled bundle.
  llvm::SmallVector<CascadeEntry, 0> cascadeOut;
  std::unique_ptr<CoreProgram> program;
};

} // namespace tessera::sim
