// What a core can be told: registers, the forms of instructions, and the layouts of bundles.
// data/README.md describes the table that each architecture's set is read from.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

#include <array>
#include <deque>
#include <string>
#include <vector>

namespace tessera::code {

/// In the order that a bundle is printed. `Lng` takes the place of `Alu` and `Mv` together, and
/// `Nop` is a filler that holds only `nop`.
enum class Slot : uint8_t { Lda, Ldb, St, Alu, Mv, Lng, Vec, Nop };
constexpr int kSlotCount = 8;
llvm::StringRef nameOf(Slot slot);

constexpr int kMaxFields = 6;
constexpr int kMaxBundleBytes = 16;
/// The bundles that still run after a jump, a call or a return.
constexpr int kDelaySlots = 5;

/// An index into InstructionSet::registers.
using RegisterId = uint16_t;
constexpr RegisterId kNoRegister = 0xffff;

struct Register {
  /// As in the table: "crSat", "l0", "d0_3d".
  llvm::StringRef name;
  /// As in assembly: "crsat", "r17:r16", "d0".
  std::string text;
  int bits = 0;
  /// What it is made of, lowest first. Registers overlap where they share a part that has none.
  llvm::SmallVector<RegisterId, 4> parts;
};

/// The registers that a field can name.
struct RegisterClass {
  llvm::StringRef name;
  /// kNoRegister at a code that names none.
  std::vector<RegisterId> byCode;
};

struct BitRange {
  uint8_t low = 0;
  uint8_t width = 0;
};

/// A register or an immediate that an instruction encodes.
struct Field {
  enum class Kind : uint8_t { Register, Unsigned, Signed, Negative };

  /// Without its `$`: "dst".
  llvm::StringRef name;
  Kind kind = Kind::Register;
  const RegisterClass *registers = nullptr;
  /// An immediate is its code times this.
  int scale = 1;
  /// From the code's lowest bit.
  llvm::SmallVector<BitRange, 2> ranges;

  int width() const;
  /// The least and the greatest value of an immediate.
  std::pair<int64_t, int64_t> bounds() const;
};

/// A result comes one cycle sooner when its writer and its reader name the same bypass.
enum class Bypass : uint8_t { None, Move, Accumulator };

/// One register that a form reads or writes.
struct Access {
  /// Of a field's register: itself, a modifier's counters, or a FIFO pointer's buffer or position.
  enum class Part : uint8_t { Whole, Counters, FifoBuffer, FifoPosition };

  /// As in the table, without a `$`: "dst", "mod.dc", "ptr.lf", "crSat".
  llvm::StringRef name;
  /// An index into Form::fields, or -1 where the register is always `fixed`.
  int field = -1;
  RegisterId fixed = kNoRegister;
  Part part = Part::Whole;
  /// 1 is the cycle of issue.
  uint8_t stage = 1;
  /// Holds only for some registers; Instruction::reads and writes give the one that applies.
  Bypass bypass = Bypass::None;
};

struct MemoryAccess {
  /// A gather is a four-way table look-up, and has no size.
  enum class Kind : uint8_t { Load, Store, Gather };

  Kind kind = Kind::Load;
  uint8_t bytes = 0;
  uint8_t stage = 0;
};

/// One encoding of one operation.
struct Form {
  /// Unique in its set: "LDA_dms_spill".
  llvm::StringRef name;
  /// Its place in InstructionSet::forms.
  uint16_t index = 0;
  Slot slot = Slot::Nop;
  uint64_t mask = 0;
  uint64_t value = 0;
  /// "lda $dst, [sp, #$imm]", and its first word.
  llvm::StringRef syntax;
  llvm::StringRef mnemonic;
  llvm::SmallVector<Field, 0> fields;
  llvm::SmallVector<Access, 0> writes;
  llvm::SmallVector<Access, 0> reads;
  llvm::SmallVector<MemoryAccess, 2> memory;

  /// An index into `fields`, or -1.
  int fieldNamed(llvm::StringRef fieldName) const;
  bool isNop() const { return mnemonic.starts_with("nop"); }
};

/// A way to pack slots into a little-endian integer.
struct BundleLayout {
  struct Place {
    Slot slot;
    BitRange bits;
  };

  int bytes = 0;
  unsigned __int128 mask = 0;
  unsigned __int128 value = 0;
  llvm::SmallVector<Place, 6> places;
};

class InstructionSet {
public:
  /// Null for an architecture without a table. The table is parsed on first use, and lasts.
  static const InstructionSet *of(Arch arch);

  InstructionSet(Arch arch, llvm::StringRef table);
  InstructionSet(const InstructionSet &) = delete;
  InstructionSet &operator=(const InstructionSet &) = delete;

  /// By the table's name. kNoRegister or null if there is none.
  RegisterId registerNamed(llvm::StringRef name) const;
  const Form *formNamed(llvm::StringRef name) const;

  /// The registers that an access means, when its field names `whole`. Only the counters of a 3D
  /// modifier are two, the inner one first.
  llvm::SmallVector<RegisterId, 2> partsOf(RegisterId whole, Access::Part part) const;
  /// Whether the `Move` bypass reaches a register.
  bool hasMoveBypass(RegisterId id) const;

  Arch arch;
  std::vector<Register> registers;
  std::deque<RegisterClass> classes;
  /// Those of a slot lie together.
  std::vector<Form> forms;
  /// The shortest first.
  std::vector<BundleLayout> layouts;

  llvm::ArrayRef<Form> formsOf(Slot slot) const;

private:
  friend class TableReader;

  llvm::StringMap<RegisterId> registerIds;
  /// For each slot, its first form and how many it has.
  std::array<std::pair<size_t, size_t>, kSlotCount> slotForms{};
};

} // namespace tessera::code
