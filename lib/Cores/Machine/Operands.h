// What the function that gives an instruction its meaning can see and do.
#pragma once

#include "tessera/Cores/Datapath/Lanes.h"
#include "tessera/Sim/MachineServices.h"

namespace tessera::machine {

/// What an operand is to its instruction.
enum class Role : uint8_t {
  // Sources without another role, in the order of the syntax. A load's first is what it loaded.
  A,
  B,
  C,
  D,
  E,
  FirstSums,
  SecondSums,
  Word,        ///< Configures a multiplication.
  Shift,       ///< Also the fraction bits of a fixed-point source.
  ResultShift, ///< Those of a fixed-point result.
  Sign,        ///< From a control register, or else from the mnemonic.
  Saturation,
  Rounding,
  Size, ///< AIE2P's choice between two widths of lanes.
  Enable,
  Pointer,
  Offset,   ///< An immediate, a register, or a 2D or 3D modifier.
  Buffer,   ///< Of a FIFO.
  Position, ///< The number of bytes in a FIFO, or which part of an accumulator a cascade fills.
  Cursor,   ///< AIE2's `dp`, which is changed in place.

  Result, ///< A store's is what it stores.
  Second,
  Status,
  Flags, ///< Sticky: only the bits that are set count.
  NewPointer,
  Counter,
  OuterCounter,
  NewBuffer,
  NewPosition,
  NewExtra,
  Notes,
};
constexpr int kRoles = static_cast<int>(Role::Notes) + 1;

constexpr uint32_t kAddressMask = 0xFFFFF;
/// More than the cycles that any bundle takes.
constexpr unsigned kPipelineDepth = 16;
/// The stage at which locks, events and most loads and stores meet the array.
constexpr uint8_t kPortStage = 5;

/// Bytes of memory, and where they lie in what an instruction loads or stores.
struct Extent {
  uint32_t address = 0;
  uint16_t bytes = 0;
  uint16_t offset = 0;
};

/// What the first step of an instruction leaves for the array and for its second step.
struct Note {
  /// An access ignores the bits of its address that are below its size.
  void aimAt(uint32_t address, uint16_t bytes) {
    unalignedAddress = address;
    extents[0] = {address & kAddressMask & -uint32_t{bytes}, bytes};
  }

  std::array<Extent, 4> extents;
  uint32_t unalignedAddress;
  uint32_t held, moved; ///< Bytes that were in a FIFO, and that pass between it and memory.
  sim::Beat beat;
  bool hasSucceeded;
  sim::CascadeWord cascade;
};

/// Bytes among the step's constants, in the register file, or in a flight: a bundle's scratch
/// space.
struct Place {
  /// A plan knows one flight. A translation knows all, which follow the first.
  enum Base : uint8_t { Constants, File, Flight };

  static Place at(uint32_t base, size_t offset, size_t bytes) {
    return {base, 0, static_cast<uint32_t>(bytes), static_cast<uint32_t>(offset)};
  }

  bool operator==(const Place &) const = default;
  bool overlaps(Place other) const {
    return base == other.base && offset < other.offset + other.bytes &&
           other.offset < offset + bytes;
  }

  uint32_t base : 5 = Constants;
  uint32_t unusedBits : 5 = 0; ///< Of a scalar register's 32.
  uint32_t bytes : 9 = 0;      ///< 0 if the instruction has no such operand.
  uint32_t offset : 13 = 0;
};

/// Where each base lies, and one more that is spare.
using Bases = std::array<uint8_t *, Place::Flight + kPipelineDepth + 1>;

class Operands;

/// One call of a function with its operands.
struct Step {
  Place placeOf(Role role) const { return places[static_cast<int>(role)]; }
  Place &placeOf(Role role) { return places[static_cast<int>(role)]; }

  void (*function)(Operands &) = nullptr;
  uint16_t productTraits = 0;
  uint16_t address = 0;
  std::array<uint16_t, 2> numbers{}; ///< Those of the mnemonic: 16 and 32 for `vsrs.d16.s32`.
  uint16_t accessBytes = 0;
  /// The first is zero, for the sources that are lacking, and the second takes such results.
  std::array<uint32_t, 6> constants{};
  std::array<Place, kRoles> places{};
};

/// The core around an instruction, in the current cycle.
class Surroundings {
public:
  Surroundings(sim::MachineServices &array, Arch arch) : array(array), arch(arch) {}

  /// Both sentences continue "executes `...`, ".
  virtual void stop(uint32_t address, const llvm::Twine &sentence) = 0;
  virtual void remark(uint32_t address, const llvm::Twine &sentence) = 0;
  /// For a mode that is not defined. `mode` is as in "the shuffle mode 60".
  virtual void meetMode(uint32_t address, datapath::Support support, const llvm::Twine &mode) = 0;

  sim::MachineServices &array;
  const Arch arch;

  sim::Issue request;
  /// Of the last instruction that asked for a port.
  std::optional<uint32_t> requester;
  /// For requests to a stream that are dropped if they would wait.
  Note *triedGet = nullptr, *triedPut = nullptr;
  std::optional<uint32_t> jump;
  bool isHalted = false;

protected:
  ~Surroundings() = default;
};

/// A scalar result may be a source's own register, so read all scalars before putting any.
class Operands {
public:
  Operands(Step &step, Bases &bases, Surroundings &core) : step(step), core(core), bases(bases) {
    bases[Place::Constants] = reinterpret_cast<uint8_t *>(step.constants.data());
  }

  bool has(Role role) const { return placeOf(role).bytes != 0; }
  datapath::Result operator[](Role role) const { return {at(role), placeOf(role).bytes}; }
  uint32_t word(Role role) const { return datapath::laneAt<uint32_t>({at(role), 4}, 0); }
  void put(Role role, uint32_t value) const {
    datapath::setLane({at(role), 4}, 0, value & ~0U >> placeOf(role).unusedBits);
  }
  /// For a register or a pair of them.
  uint64_t wide(Role role) const {
    return placeOf(role).bytes == 8 ? datapath::laneAt<uint64_t>((*this)[role], 0) : word(role);
  }
  void putWide(Role role, uint64_t value) const {
    placeOf(role).bytes == 8 ? datapath::setLane((*this)[role], 0, value) : put(role, value);
  }
  Note &note() const { return *reinterpret_cast<Note *>(at(Role::Notes)); }

  unsigned number(int index = 0) const { return step.numbers[index]; }
  datapath::Lane lane() const { return {number(), word(Role::Sign) != 0}; }
  /// For a request to a port.
  sim::Issue &request() const {
    core.requester = step.address;
    return core.request;
  }

  const Step &step;
  Surroundings &core;

private:
  Place placeOf(Role role) const { return step.placeOf(role); }
  uint8_t *at(Role role) const { return bases[placeOf(role).base] + placeOf(role).offset; }

  const Bases &bases;
};

} // namespace tessera::machine
