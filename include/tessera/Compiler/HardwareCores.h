// Core programs for the device: ELF files that Peano builds or the user supplies.
#pragma once

#include "tessera/Compiler/CoreSource.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Toolchain/Peano/Peano.h"

namespace tessera {

struct HardwareOptions {
  PeanoOptions peano;
  /// Where `elf_file` and the kernels' files are looked for, after the current folder.
  std::vector<std::string> searchFolders;
  unsigned jobs = 0;    ///< 0 for one for each processor.
  bool unified = false; ///< Compiles one object file for all the cores of a device.
  /// Takes the ELF files that an earlier build wrote, in place of compiling.
  bool reuseElfs = false;
  JobProgress progress;
  std::string kernelHeaders; ///< These two are for the simulator's cores.
  bool sanitize = false;

  /// The path of a file that the design names.
  llvm::Expected<std::string> find(llvm::StringRef name) const;
};

std::unique_ptr<CoreSource> createHardwareCores(HardwareOptions options);

} // namespace tessera
