#pragma once

#include "Expression.h"
#include "tessera/Isa/Bundle.h"

namespace tessera::code {

/// Finds the form that the text spells. An immediate that is not known yet gets any value that
/// fits. Errors are Mistakes, at the furthest place that any form of the mnemonic matches up to.
llvm::Expected<Instruction> parseInstruction(const InstructionSet &set, llvm::StringRef text,
                                             SymbolLookUp lookUp);

} // namespace tessera::code
