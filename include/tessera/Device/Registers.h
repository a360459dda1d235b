// Registers by name and by offset, for people and for ops that name them. Tables load on first use.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Device/Fields.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace tessera {

struct RegisterField {
  llvm::StringRef name;
  BitField bits;
};

struct Register {
  llvm::StringRef name;
  TileModule module = TileModule::Core;
  uint32_t offset = 0;
  uint32_t resetValue = 0;
  std::vector<RegisterField> fields; ///< By falling position; none if wider than a word.

  /// Ignores case, which differs between architectures. Null if unknown.
  const RegisterField *field(llvm::StringRef name) const;
};

/// By rising offset. Empty for AIE2PS, whose registers are not confirmed.
llvm::ArrayRef<Register> registersOf(Arch arch, TileModule module);
/// Ignores case. Null if unknown.
const Register *registerNamed(Arch arch, TileModule module, llvm::StringRef name);
/// Null if no register starts there.
const Register *registerAt(Arch arch, TileKind kind, uint32_t offset);

llvm::ArrayRef<TileModule> modulesOf(TileKind kind);

} // namespace tessera
