// Whether the user's data is what a sequence's argument declares.
#pragma once

#include "tessera/Program/Program.h"
#include "tessera/Support/Warnings.h"

namespace tessera {

struct GivenData {
  std::string path; ///< Of its file. Empty for an array in memory.
  uint64_t bytes = 0;
  std::optional<host::ArrayType> type; ///< None for raw bytes.
};

using WarningHandler = llvm::function_ref<void(Warning, const std::string &)>;

/// Refuses a NumPy array that argument `number` would misread, and warns of data that it may.
llvm::Error checkGivenData(const GivenData &data, const Sequence &sequence, unsigned number,
                           WarningHandler warn);
/// Warns of an output that the launch cannot write.
void checkWantedData(const Sequence &sequence, unsigned number, WarningHandler warn);

} // namespace tessera
