// Where trace lands in host memory, for a design that sets trace up by register writes alone.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Formats/Instructions.h"

namespace tessera::trace {

struct HostRange {
  unsigned argument = 0;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

/// What `instructions` make the shim channels write to that `configuration` routes a trace port to.
/// An argument has one range, which spans all its transfers.
std::vector<HostRange> findBuffers(const Device &device, llvm::ArrayRef<ConfigStep> configuration,
                                   llvm::ArrayRef<Instruction> instructions);

} // namespace tessera::trace
