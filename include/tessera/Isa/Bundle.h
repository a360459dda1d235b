// Instructions and bundles, between their bits and their text.
#pragma once

#include "tessera/Isa/InstructionSet.h"

#include <array>
#include <optional>

namespace tessera::code {

/// An access, with the register that one instruction means by it.
struct Operand {
  /// That of the access: "dst", "mod.dc", "crSat".
  llvm::StringRef name;
  RegisterId id = kNoRegister;
  uint8_t stage = 1;
  Bypass bypass = Bypass::None;
};

struct Instruction {
  const Form *form = nullptr;
  /// For each of the form's fields: a RegisterId, or an immediate with its sign and scale applied.
  std::array<int32_t, kMaxFields> values{};

  bool operator==(const Instruction &) const = default;

  /// Of a field that the form has.
  int32_t valueOf(llvm::StringRef field) const { return values[form->fieldNamed(field)]; }
  /// In the table's order. The counters of a 3D modifier are two operands, the inner one first.
  llvm::SmallVector<Operand, 8> reads(const InstructionSet &set) const;
  llvm::SmallVector<Operand, 8> writes(const InstructionSet &set) const;
};

struct Bundle {
  const BundleLayout *layout = nullptr;
  /// One for each slot of the layout, in the order of Slot, with the `nop`s.
  llvm::SmallVector<Instruction, 6> instructions;

  bool operator==(const Bundle &) const = default;
  int bytes() const { return layout->bytes; }
  /// Whether the program goes on elsewhere for good, once the delay slots have run.
  bool alwaysLeaves() const;
};

/// The bundle that `code` starts with. Nothing if the bytes are no bundle, or are too few.
std::optional<Bundle> decode(const InstructionSet &set, llvm::ArrayRef<uint8_t> code);

/// The length that a bundle's first byte announces, whether or not a bundle follows.
int announcedBytes(const InstructionSet &set, uint8_t first);

/// Appends the bytes. Each value must be one that its field can hold.
void encode(const Bundle &bundle, std::vector<uint8_t> &code);

/// The address that a jump or a call holds. Nothing for others, and for those through a register.
std::optional<uint32_t> targetOf(const Instruction &instruction);

/// As the assembler reads them: "add r0, r1, #4", and "nopa; add r0, r1, #4".
std::string textOf(const InstructionSet &set, const Instruction &instruction);
std::string textOf(const InstructionSet &set, const Bundle &bundle);

} // namespace tessera::code
