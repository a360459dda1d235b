#pragma once

#include "tessera/Targets/Sequence/Instructions.h"

namespace tessera {

/// Shortens the sequence's stream, as far as the rest of the design allows.
void compactSequence(aie::RuntimeSequenceOp sequence, const InstructionOptions &options,
                     SequenceInstructions &built);

} // namespace tessera
