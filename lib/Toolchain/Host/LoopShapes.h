// What the device's compiler would make of a function's loops.
#pragma once

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

namespace tessera::host {

/// How far the instructions of a block overlap with those that run before and after it.
enum class Schedule : uint8_t {
  Straight,    ///< Outside inner loops.
  Pipelined,   ///< An inner loop of vector code, whose trips overlap in full.
  Interleaved, ///< One of scalar code, of which a few trips overlap.
  InOrder,     ///< One whose loads may depend on its stores.
  Copy,        ///< One that only copies or fills an array, and so becomes wide moves.
};

/// Whether the device's compiler would put the function's body in place of each call.
bool isInlined(const llvm::Function &function);

/// Whether an address is that of a variable that the device keeps in registers.
bool isLocal(const llvm::Value *address);

/// The function must not change while this is in use.
class LoopShapes {
public:
  LoopShapes(llvm::Function &function, llvm::TargetLibraryInfo &library);

  Schedule scheduleOf(const llvm::BasicBlock &block);
  /// The header of the loop that the block leads into, unless that is unrolled.
  const llvm::BasicBlock *loopEnteredFrom(const llvm::BasicBlock &block);
  /// Whether the block ends a trip of a loop that the hardware does not repeat by itself.
  bool jumpsBack(const llvm::BasicBlock &block);
  /// What a loop with the schedule Copy stores in all.
  uint64_t copiedBits(const llvm::BasicBlock &header);
  /// Whether a loop's counters and pointers yield the value, or it is computed before the loop.
  bool comesWithLoop(const llvm::Instruction &instruction);

  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::AssumptionCache assumptions;
  llvm::ScalarEvolution evolution;

private:
  std::optional<uint64_t> tripsOf(const llvm::Loop &loop);
  /// How many copies of its innermost body a loop becomes. Nothing if it stays a loop.
  std::optional<uint64_t> unrolledCopies(const llvm::Loop &loop);
  Schedule scheduleOf(const llvm::Loop &loop);
  bool stepsByElement(const llvm::Instruction &access, const llvm::Loop &loop);
  bool onlyCopies(const llvm::Loop &loop);
  bool followsTrips(const llvm::Value *value, const llvm::Loop &loop);

  llvm::DenseMap<const llvm::Loop *, Schedule> schedules;
};

} // namespace tessera::host
