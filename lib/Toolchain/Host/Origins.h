#pragma once

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <array>
#include <map>

namespace tessera::host {

/// Where a pointer of a core's body points, as values that the program computes beside it.
struct Origin {
  llvm::Value *offset; ///< i64: bytes from the start of the array that the pointer derives from.
  llvm::Value *size;   ///< i64: of that array.
  llvm::Value *buffer; ///< i32: one more than the number of that buffer, or 0 for another array.
  llvm::Value *name;   ///< ptr: the name of a global, or null.

  std::array<llvm::Value **, 4> fields() { return {&offset, &size, &buffer, &name}; }
};

/// Follows pointers through views, choices, loops, memref descriptors and the design's functions.
/// One that cannot be followed gets the middle of an array that no access can leave.
class Origins {
public:
  explicit Origins(llvm::Module &module);

  /// `path` leads to the pointer within an aggregate.
  Origin of(llvm::Value *value, llvm::ArrayRef<unsigned> path = {});

private:
  using Key = std::pair<llvm::Value *, llvm::SmallVector<unsigned, 2>>;

  Origin derive(llvm::Value *value, llvm::ArrayRef<unsigned> path);
  Origin ofGlobal(llvm::GlobalVariable &global);
  Origin ofPhi(llvm::PHINode &phi, llvm::ArrayRef<unsigned> path);
  Origin ofArgument(llvm::Argument &argument, llvm::ArrayRef<unsigned> path);
  Origin ofResult(llvm::CallInst &call, llvm::ArrayRef<unsigned> path);

  /// An origin crosses a call or a return in a global.
  llvm::GlobalVariable *createSlot();
  static void save(Origin origin, llvm::GlobalVariable *slot, llvm::Instruction *before);
  static Origin restore(llvm::GlobalVariable *slot, llvm::Instruction *before);

  llvm::Module &module;
  Origin unknown;
  llvm::DenseMap<llvm::Value *, int> bufferNumbers;
  std::map<Key, Origin> known;
  std::map<Key, llvm::GlobalVariable *> resultSlots; ///< By function.
};

} // namespace tessera::host
