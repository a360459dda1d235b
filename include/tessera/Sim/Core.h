// How a core's program plugs into the array. The array never looks inside a program.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/StandIn.h"
#include "tessera/Support/SourcePlace.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace tessera::sim {

using Cycle = uint64_t;
struct State;

/// One word of a stream.
struct Beat {
  uint32_t word = 0;
  bool last = false;
};

using CascadeWord = std::array<uint32_t, 16>;

/// Bytes that a core or a channel reads or writes. Addresses count from the start of the owner's
/// memory, and a stray one may lie outside it.
struct MemoryAccess {
  TileCoord owner;
  int64_t address = 0;
  int64_t bytes = 0;
  bool writes = false;
  int64_t base = 0; ///< Where the pointer that a core's address derives from points.
};

/// Instruction events, by their distance from INSTR_EVENT_0.
enum class CoreEvent : uint8_t {
  Event0,
  Event1,
  Call,
  Return,
  Vector,
  Load,
  Store,
  StreamGet,
  StreamPut,
  CascadeGet,
  CascadePut,
  LockAcquire,
  LockRelease,
};

/// A set of them.
using CoreEvents = uint16_t;
constexpr CoreEvents bitOf(CoreEvent event) { return 1U << static_cast<int>(event); }

/// What the array does for a running core. Machine code gets more; see MachineServices.h.
///
/// `spend`, `spendOnVectors`, `clock` and `event` touch nothing that another core can see.
///
/// A call that returns false has had no effect. The program must then return from resume() and,
/// when it is next resumed, make the same call again: `while (!core.acquire(id, v)) yield();`.
/// A call that faults also returns false, and the program is not resumed.
class CoreServices {
public:
  virtual const Device &device() const = 0;
  virtual TileCoord tile() const = 0;
  /// The data memory of a core tile. It is page-aligned, lies between pages that cannot be
  /// touched, and never moves.
  virtual llvm::MutableArrayRef<uint8_t> memory(TileCoord owner) = 0;

  /// Advances the core's own clock, which may run ahead of the array's. Report work before the
  /// call that follows it. To let others run, return from resume() every kQuantumCycles or so.
  virtual void spend(Cycle cycles) = 0;
  /// As spend, with INSTR_VECTOR raised throughout.
  virtual void spendOnVectors(Cycle cycles) = 0;
  virtual Cycle clock() const = 0;
  /// Raises INSTR_EVENT_0 or INSTR_EVENT_1.
  virtual void event(int number) = 0;

  /// Ids include the window base. A negative value acquires when the lock is at least its negation.
  [[nodiscard]] virtual bool acquire(int lockId, int value) = 0;
  [[nodiscard]] virtual bool release(int lockId, int value) = 0;
  [[nodiscard]] virtual bool putStream(Beat beat) = 0;
  [[nodiscard]] virtual bool getStream(Beat &beat) = 0;
  [[nodiscard]] virtual bool putCascade(const CascadeWord &word) = 0;
  [[nodiscard]] virtual bool getCascade(CascadeWord &word) = 0;
  /// Through the processor bus. The offset is within the core's tile, without the bus's 0x80000.
  [[nodiscard]] virtual bool readRegister(uint32_t offset, uint32_t &value) = 0;
  [[nodiscard]] virtual bool writeRegister(uint32_t offset, uint32_t value) = 0;

  /// Announces a load or store, for Options::sanitize. A program need not.
  [[nodiscard]] virtual bool access(const MemoryAccess &) { return true; }

  /// Ends the run with a fault. The message continues "core (0, 2) ", as in "crashed in `scale`".
  /// The program must return from resume().
  virtual void fault(std::string message) = 0;

protected:
  ~CoreServices() = default;
};

constexpr Cycle kQuantumCycles = 20000;

using tessera::SourcePlace;

/// A word that a program's course depends on, and that has changed since the program last read it.
struct StaleRead {
  TileCoord owner;
  int address = 0;
  int64_t was = 0;
  int64_t is = 0;
  Cycle time = 0;
  SourcePlace place;
};

/// How a program's whole state has developed since it was asked to watch that.
enum class Course : uint8_t {
  Unknown, ///< It cannot tell.
  Silent,  ///< It has not called the array.
  Repeats,
  Changes,
};

/// A register of a program, named as its assembly language does, in lower case: `r0`, `sp`, `wl1`.
struct CoreRegister {
  llvm::StringRef name;
  llvm::MutableArrayRef<uint8_t> bytes; ///< Lowest first. Writing them changes the register.
};

/// By the id that the core gives the lock.
struct LockUse {
  int id = 0;
  bool releases = false;
};

/// A program loaded into one core. It may be destroyed or restarted while it is suspended.
class CoreProgram {
public:
  enum class State : uint8_t { Suspended, Done };

  virtual ~CoreProgram() = default;
  /// Runs until a service returns false, a quantum is spent, or the program ends.
  virtual State resume() = 0;
  /// Goes back to the entry point, as after a core reset. Static data keeps its values.
  virtual void restart() = 0;
  /// Where the program is suspended, if it knows.
  virtual SourcePlace place() const { return {}; }
  /// For machine code: the address in program memory of the next bundle to commit.
  virtual std::optional<uint32_t> programCounter() const { return std::nullopt; }
  /// The function that holds an address of program memory, if it knows.
  virtual std::string functionAt(uint32_t) const { return ""; }
  /// Those besides the program counter. They last as long as the program.
  virtual std::vector<CoreRegister> namedRegisters() { return {}; }
  /// The kernel function that made the latest call of CoreServices::access, if it knows.
  virtual std::string accessor() const { return ""; }
  virtual std::optional<StaleRead> staleRead() const { return std::nullopt; }
  /// Called when a run has long made no progress, to tell slow work from a spin.
  virtual void watchCourse() {}
  virtual Course course() const { return Course::Unknown; }
  /// For Options::skipsRepeats. Nothing is skipped while a program that does not tell it is loaded.
  virtual void addTo(sim::State &state);
  /// For Options::untimed, which gives up on a program that uses a lock in any other way.
  virtual std::vector<LockUse> lockUses() const { return {}; }
};

/// Called when a core starts after its program memory was written. The services outlive the result.
using CoreLoader = std::function<llvm::Expected<std::unique_ptr<CoreProgram>>(CoreServices &)>;

class MachineServices;
/// Likewise, for a program that executes what program memory holds.
using MachineLoader =
    std::function<llvm::Expected<std::unique_ptr<CoreProgram>>(MachineServices &)>;

/// For a hash that Simulator::addProgram knows.
inline std::vector<uint32_t> standInImage(uint64_t hash, size_t paddingWords = 1) {
  std::vector<uint32_t> image{kStandInMagic, static_cast<uint32_t>(hash),
                              static_cast<uint32_t>(hash >> 32)};
  image.resize(image.size() + paddingWords);
  return image;
}

} // namespace tessera::sim
