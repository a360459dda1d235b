// Builds a design for the simulator. Failures are reported as diagnostics.
#pragma once

#include "tessera/Compiler/HardwareCores.h"
#include "tessera/Compiler/KernelOptions.h"
#include "tessera/Pipelines/Pipeline.h"
#include "tessera/Program/Program.h"

namespace tessera {

struct ProgramOptions {
  CompileOptions compile;
  KernelOptions kernels;
  HardwareOptions hardware; ///< For the cores that run machine code.
  bool usesPeano = false;   ///< All do, and not only those with an `elf_file`.
  std::string sequence;     ///< As for chooseSequence.
  std::map<unsigned, int64_t> scalars;
  std::map<std::string, std::string> parameters; ///< Values as the user wrote them.
};

/// Compiles a design at any stage, lowering it in place. The result has the chosen sequence, and
/// its configuration and instructions are as they read back from their binaries.
mlir::FailureOr<Program> buildProgram(mlir::ModuleOp design, const ProgramOptions &options);

/// The same from any compiler's binaries. `cores` gives only tiles, locks, buffers and core bodies.
mlir::FailureOr<Program> adoptBinaries(mlir::ModuleOp cores, Configuration configuration,
                                       InstructionStream stream, const ProgramOptions &options);

} // namespace tessera
