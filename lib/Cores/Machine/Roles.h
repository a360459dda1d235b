// Which operand of an instruction plays which role in its meaning.
#pragma once

#include "Operands.h"
#include "tessera/Isa/Bundle.h"

namespace tessera::machine {

struct CastOperand {
  Role role;
  code::Operand operand; ///< Without a register for an immediate.
  uint32_t immediate = 0;
};

struct Cast {
  /// Leaves out the masks and flags of float exceptions, and the flags that cannot arise here.
  Cast(const code::InstructionSet &set, const code::Instruction &instruction);

  const CastOperand *find(Role role) const;

  llvm::SmallVector<CastOperand, 8> sources, results;
};

/// Whether a register is one of those flags.
bool isUnmodelledFlag(llvm::StringRef name);

} // namespace tessera::machine
