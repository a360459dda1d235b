// What a core must pass before and after it is compiled for the device.
#pragma once

#include "tessera/Targets/Configuration/CoreImages.h"
#include "tessera/Targets/Core/Memory.h"

namespace tessera {

/// Reports `vector` ops in the core or in what it calls.
mlir::LogicalResult checkScalarOnly(aie::CoreOp core, mlir::SymbolTableCollection &symbols);

/// The least `stack_size` that will do.
uint64_t stackBytesFor(aie::CoreOp core, const StackNeed &need);

/// Adds the core to `programs`. Reports a program, static data or a stack that does not fit.
mlir::LogicalResult loadElf(aie::CoreOp core, llvm::StringRef bytes, llvm::StringRef fileName,
                            const CoreMemory &memory, CoreImages &programs);

/// Gives the path of an `elf_file`, or "" to leave its core without a program.
using ElfFinder = llvm::function_ref<llvm::Expected<std::string>(llvm::StringRef name)>;

/// As loadElf, for each core that has an `elf_file`.
mlir::LogicalResult loadSuppliedElfs(aie::DeviceOp device, ElfFinder find, CoreImages &programs);

/// Starts an error with the core's tile.
mlir::InFlightDiagnostic emitCoreError(aie::CoreOp core);

} // namespace tessera
