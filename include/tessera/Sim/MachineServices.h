// What the array does for a core that executes its program memory, one bundle at a time.
#pragma once

#include "tessera/Sim/Core.h"

namespace tessera::sim {

/// As for CoreServices::acquire and release.
struct LockRequest {
  int id = 0;
  int value = 0;
};

/// A load or a store. The address is the core's own: it includes the base of a memory's window.
struct DataAccess {
  uint32_t address = 0;
  llvm::MutableArrayRef<uint8_t> bytes; ///< A load fills them.
  bool writes = false;
  /// Of a load that takes more than the program asked for, which the sanitizer then leaves alone.
  bool isImplicit = false;
  /// For a fault: the instruction's address, if that is not the program counter.
  std::optional<uint32_t> origin;
};

/// As for CoreServices::readRegister and writeRegister.
struct BusAccess {
  uint32_t offset = 0;
  uint32_t value = 0; ///< A read sets it.
  bool writes = false;
};

/// All that a core's pipeline does outside itself in one cycle. What is read lands where the
/// pointers point.
struct Issue {
  CoreEvents events = 0; ///< The requests to locks, streams and cascades add their own.
  std::optional<LockRequest> acquire;
  std::optional<LockRequest> release;
  const Beat *putStream = nullptr;
  Beat *getStream = nullptr;
  const CascadeWord *putCascade = nullptr;
  CascadeWord *getCascade = nullptr;
  BusAccess *bus = nullptr;
  llvm::ArrayRef<DataAccess> accesses; ///< Every load sees memory as it was before the stores.

  bool usesPorts() const {
    return acquire || release || putStream || getStream || putCascade || getCascade || bus;
  }
};

/// Cycles in a row that use nothing but data memory.
struct Stretch {
  static constexpr unsigned kMostCycles = 64;
  /// Each memory fills one page of a core's addresses.
  static constexpr uint32_t kPageBytes = 0x10000, kPages = 16;

  /// As DataAccess. One of no bytes does not count.
  struct Access {
    uint32_t address = 0;
    uint16_t bytes = 0;
    uint16_t origin = 0;
    uint8_t cycle = 0;
    bool writes = false;
    bool isImplicit = false;
  };

  /// One of each for each cycle. They must last until the program is next resumed.
  llvm::ArrayRef<uint16_t> programCounters;
  llvm::ArrayRef<CoreEvents> events;
  llvm::ArrayRef<Access> accesses; ///< In the order of their cycles.
};

enum class Readiness : uint8_t {
  Ready,
  Blocked,
  NotYet, ///< The array has to catch up first. Return from resume(), and ask again.
};

/// A program that uses these tells its CoreProgram::programCounter.
class MachineServices : public CoreServices {
public:
  /// Program memory from this address to its end; empty beyond it. The bytes never move.
  virtual llvm::ArrayRef<uint8_t> fetch(uint32_t address) const = 0;
  /// Changes whenever program memory is written, which outdates what was decoded from it.
  virtual uint64_t programVersion() const = 0;

  /// Whether the lock and ports would let the bundle commit in this cycle. It has no effect, and
  /// does not stall the core, so it serves the forms that do not block.
  [[nodiscard]] virtual Readiness readinessOf(const Issue &bundle) = 0;
  /// Commits the whole bundle, or nothing of it. Until it returns true, the program counter must be
  /// this bundle's. It also returns false when the core is too far ahead of the array.
  [[nodiscard]] virtual bool issue(const Issue &bundle) = 0;

  /// False while something needs each access at its own time.
  virtual bool takesStretches() const = 0;
  /// If not, return from resume(), and ask again.
  virtual bool hasTimeFor(Cycle cycles) const = 0;
  /// Takes the time of a stretch whose loads and stores the program has made itself, through
  /// CoreServices::memory. It is as if each cycle had been issued.
  virtual void commit(const Stretch &stretch) = 0;

  /// As fault, but the run goes on.
  virtual void warn(std::string message) = 0;

protected:
  ~MachineServices() = default;
};

} // namespace tessera::sim
