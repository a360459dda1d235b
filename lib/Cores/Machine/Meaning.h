// The table that says what each form of instruction does.
#pragma once

#include "Operands.h"
#include "tessera/Cores/Datapath/Product.h"
#include "tessera/Isa/InstructionSet.h"

namespace tessera::machine {

using enum Role;

/// What an instruction affects or depends on, besides registers and data memory.
enum class Reach : uint8_t { Nothing, Course, Array };

/// An instruction takes up to two steps, with the array's work between them.
struct Meaning {
  using Function = void (*)(Operands &);

  /// Separated by spaces, without `.2d` and `.3d`. An `N` stands for a number, with or without the
  /// letter of a sign: `vsrs.N.N` for `vsrs.d16.s32`.
  llvm::StringRef mnemonics;
  /// The second step. It runs once the sources are read and what was asked for has come.
  Function operate = nullptr;
  /// The row holds only for forms with this in their syntax, and then before any row without.
  llvm::StringRef having;
  /// The first step. By default, that of a form with a pointer finds its address.
  Function prepare = nullptr;
  /// Of the first step; 0 for the stage at which the form reads its Role::Enable.
  uint8_t stage = 1;
  /// How many of Note::extents the first step gives, if not the one that the form says. They then
  /// share kStagingBytes.
  uint8_t extents = 0;
  sim::CoreEvents events = 0;
  Reach reach = Reach::Nothing;
  uint16_t productTraits = 0;
};

constexpr unsigned kStagingBytes = 192;

/// Null for a form that has none. A `nop` needs none.
const Meaning *meaningOf(const code::Form &form);

struct MnemonicParts {
  explicit MnemonicParts(llvm::StringRef mnemonic);

  std::string pattern; ///< As in Meaning::mnemonics.
  llvm::SmallVector<uint16_t, 2> numbers;
  bool isSigned = false;
};

llvm::ArrayRef<Meaning> scalarMeanings();
llvm::ArrayRef<Meaning> jumpMeanings();
llvm::ArrayRef<Meaning> portMeanings();
llvm::ArrayRef<Meaning> memoryMeanings();
llvm::ArrayRef<Meaning> vectorMeanings();
llvm::ArrayRef<Meaning> conversionMeanings();
llvm::ArrayRef<Meaning> productMeanings();

// Steps that rows of several kinds share.

/// Gives the first source, cut or extended with zeros.
void copySource(Operands &operands);
void findAddress(Operands &operands);
void accumulate(Operands &operands);
datapath::Product productOf(const Operands &operands);
void askForCascade(Operands &operands);
/// The cascade's word in one quarter or half of `sums`, and zeros in the rest.
void placeCascade(const Operands &operands, uint32_t part, datapath::Result sums);
uint32_t roundingOf(const Operands &operands);

} // namespace tessera::machine
