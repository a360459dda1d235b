// The one place where Tessera starts another program.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace tessera {

/// Where a program's input comes from and its output goes.
enum class Streams : uint8_t { Captured, Inherited };

struct ProgramExit {
  int status = 0;      ///< Negative if it did not start, or was killed.
  std::string failure; ///< The reason for a negative status.
  std::string printed; ///< Its output and its errors, if they were captured.
};

/// Waits for the program, whose path is the first word.
ProgramExit runSubprocess(llvm::ArrayRef<std::string> command, Streams streams = Streams::Captured);

} // namespace tessera
