// Does for the simulator what Peano's clang++ does for a device.
#pragma once

#include "tessera/Device/Basics.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace tessera::host {

/// With None, the kernel is only checked.
enum class KernelForm : uint8_t { Object, IrText, Bitcode, Preprocessed, None };

/// Takes any of clang's flags, lets clang print its messages, and uses no cache. Returns the
/// output's bytes. Refuses `outputs` that would overwrite the source or a file that it includes.
/// The code is for portableProcessor, and with `sanitize`, as after Compiler::sanitize.
llvm::Expected<std::string> translateKernel(llvm::StringRef source, Arch arch,
                                            llvm::StringRef runtimeHeaders,
                                            llvm::ArrayRef<std::string> flags, KernelForm form,
                                            llvm::ArrayRef<std::string> outputs, bool sanitize);

} // namespace tessera::host
