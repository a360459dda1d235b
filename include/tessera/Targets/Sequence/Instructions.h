// From a lowered runtime sequence to its instruction stream.
#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/InstructionStream.h"

#include <map>

namespace tessera {

struct InstructionOptions {
  /// Adds kHostAddressBias to patches of the buffers that firmware does not add it to. A full ELF
  /// needs this off.
  bool foldHostAddressBias = true;
  /// The values of scalar arguments, by position among all the sequence's arguments.
  std::map<unsigned, int64_t> scalars;
  /// Drops writes that change nothing, and merges neighbours.
  bool compact = false;
  /// The stream goes into an ELF, which holds a patch only with the block that it changes.
  bool isRelocated = false;
};

struct SequenceInstructions {
  InstructionStream stream;
  std::vector<mlir::Location> locations; ///< Of the user's op, for each instruction.
};

/// The positions of the scalar arguments that the sequence uses. With any, the sequence is dynamic:
/// it has no instruction stream until they have values.
llvm::SmallVector<unsigned> scalarArgumentsOf(aie::RuntimeSequenceOp sequence);

/// Runs the sequence's arithmetic and control flow, and collects the instructions that it reaches.
/// Reports a scalar without a value, a guard that fails, an empty descriptor pool, and an op that
/// is not lowered.
mlir::FailureOr<SequenceInstructions> buildInstructions(aie::RuntimeSequenceOp sequence,
                                                        const InstructionOptions &options = {});

} // namespace tessera
