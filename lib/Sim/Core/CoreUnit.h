// The hardware around a core's program: control and status, program memory, clock and ports.
#pragma once

#include "Diagnosis/Reporter.h"
#include "Events/EventUnit.h"
#include "Stream/Link.h"

namespace tessera::sim {

class Array;
class Tile;

class CoreUnit final : public Agent, private CoreServices {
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
  Wait explain() const override;
  Prospect prospectOf(const Need &need) const override;
  /// A run-time parameter that it read too soon.
  std::optional<Finding> staleRead() const;
  bool isActive() const { return isEnabled && !isInReset && !isDone; }
  bool hasStarted() const { return isActive() || isDone; }
  bool hasProcessorBus() const;
  void watchCourse();
  /// Whether it has computed since watchCourse, without coming back to an earlier state.
  bool keepsChanging() const;
  void addTo(State &state);

  Link streamIn;
  ActivityLog log;

private:
  enum class Stall : uint8_t { None, Lock, StreamIn, StreamOut, CascadeIn, CascadeOut, Bus };
  struct CascadeEntry {
    CascadeWord word;
    Cycle arrival;
  };

  const Device &device() const override;
  TileCoord tile() const override;
  llvm::MutableArrayRef<uint8_t> memory(TileCoord owner) override;
  void spend(Cycle cycles) override { ownClock += cycles * slowdown; }
  void spendOnVectors(Cycle cycles) override;
  Cycle clock() const override { return ownClock; }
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
  void fault(std::string message) override;

  bool prepareProgram();
  const CoreLoader *findLoader();
  /// Brings the array's time up to the core's, or asks to be woken when it gets there.
  bool catchUp();
  /// These two return what the service that calls them is to return.
  bool stallOn(Stall reason);
  bool complete(std::optional<CoreEvent> event, Cycle cycles = 1);
  void raise(CoreEvent event, Cycle cycles = 1);
  bool hasDone(CoreEvent event) const { return eventsDone >> static_cast<int>(event) & 1; }
  void showState();
  bool reachBus(uint32_t offset);
  std::optional<LockRef> lockNamed(int id);
  /// The neighbour whose cascade faces this core's, if it does.
  CoreUnit *cascadeSource() const;
  CoreUnit *cascadeTarget() const;
  Bundle cascadeInput() const;
  Bundle cascadeOutput() const;
  CoreUnit *coreTowards(Bundle direction) const;
  SourcePlace place() const;

  Tile &home;
  Array &array;
  llvm::SmallVector<Window, 4> windows;
  std::vector<uint32_t> programMemory;
  bool isEnabled = false;
  bool isInReset = true;
  bool isDone = false;
  bool needsLoad = true;
  bool needsRestart = true;
  bool hasReturned = false;

  uint64_t eventsDone = 0; ///< One bit for each kind of request that has ever completed.
  Cycle ownClock = 0;
  Cycle slowdown = 1; ///< Of computation, under a schedule seed.
  Stall stall = Stall::None;
  LockRef awaitedLock;
  int awaitedValue = 0;
  int awaitedWindow = 0;
  Link *streamOut = nullptr;
  llvm::SmallVector<CascadeEntry, 0> cascadeOut;
  std::unique_ptr<CoreProgram> program;
};

} // namespace tessera::sim
