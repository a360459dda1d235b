// Follows who waits for whom in an array that has stopped.
#pragma once

#include "Diagnosis/Waits.h"

namespace tessera::sim {

class Clues;

/// Why the wait was given up while parts of the array still ran, if it was.
enum class HangLimit : uint8_t { None, NoProgress, BusyCore };

/// Whether nothing that still runs could ever let the agent go on.
bool isStuckForGood(const Array &array, const Agent &agent);

/// What the waits of an agent that is stuck for good end at, or "".
std::string causeOfStall(const Array &array, const Agent &agent);

/// The sequence's wait, then its causes, then the chain of waits that leads to them, then what
/// would fix it.
std::vector<Finding> explainHang(const Array &array, const Clues &clues, const Wait &sequence,
                                 llvm::ArrayRef<Finding> lostTasks, HangLimit limit);

/// Words that sit in a switch which has no way for them.
std::vector<Finding> findUnroutedData(const Array &array);

} // namespace tessera::sim
