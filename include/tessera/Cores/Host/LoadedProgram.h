// One core's private copy of a program that was compiled for the host.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace tessera::host {

/// Each copy has its own static data and its own idea of where the buffers are.
class LoadedProgram {
public:
  using Function = void (*)();
  /// Gives the address of a symbol that the program imports, or null to leave it to the C library.
  using Resolver = llvm::function_ref<void *(llvm::StringRef)>;

  /// `image` is from Compiler::linkProgram. None of its code runs yet.
  static llvm::Expected<std::unique_ptr<LoadedProgram>> load(llvm::StringRef image,
                                                             Resolver resolve);
  ~LoadedProgram();

  /// The static constructors, for the caller to run once, in order, before the entry point.
  llvm::ArrayRef<Function> constructors() const { return staticConstructors; }
  Function entry() const { return entryPoint; }
  /// The sections that it may write.
  llvm::ArrayRef<llvm::ArrayRef<uint8_t>> staticData() const { return writable; }
  /// The function of this program that holds the first of these addresses to lie in one, or "".
  std::string functionAt(llvm::ArrayRef<const void *> addresses) const;

private:
  LoadedProgram() = default;

  int file = -1;
  void *handle = nullptr;
  uintptr_t base = 0;
  llvm::ArrayRef<Function> staticConstructors;
  std::vector<llvm::ArrayRef<uint8_t>> writable;
  Function entryPoint = nullptr;
};

} // namespace tessera::host
