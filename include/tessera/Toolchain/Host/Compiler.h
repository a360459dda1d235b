// Turns kernels and core programs into host code, through clang and the cache.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Program/Processor.h"
#include "tessera/Support/Cache.h"
#include "tessera/Toolchain/Host/CodeTraits.h"
#include "tessera/Toolchain/Host/KernelFacts.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <atomic>
#include <memory>
#include <vector>

namespace tessera::host {

/// A native object file or archive.
struct KernelObject {
  std::string name; ///< Of the file that the user gave.
  std::string bytes;
  llvm::StringSet<> definedSymbols;
  KernelFacts facts;               ///< Empty unless Tessera compiled it.
  std::string warnings;            ///< As clang printed them.
  std::vector<std::string> inputs; ///< The files that were read for it.
  CodeTraits traits;
};

/// May be used from several threads at once.
class Compiler {
public:
  /// `runtimeHeaders` holds tessera/prelude.h, and only sources need it. `cacheFolder` is as for
  /// Cache::open.
  static llvm::Expected<std::unique_ptr<Compiler>> create(llvm::StringRef runtimeHeaders,
                                                          llvm::StringRef cacheFolder = {});

  /// Before anything is compiled: makes code announce and check its accesses to memory.
  void sanitize();
  /// Likewise: takes another processor than kNativeProcessor.
  void compileFor(llvm::StringRef name);

  /// Compiles a C file, by its extension, or else a C++ file. `flags` are for the preprocessor.
  /// An error holds clang's own messages. A host object, or an archive of them, is taken as it is,
  /// and IR must be from translateKernel.
  llvm::Expected<KernelObject> compileKernel(llvm::StringRef source, Arch arch,
                                             llvm::ArrayRef<std::string> flags = {});

  /// Makes a shared object from a core's LLVM IR and returns its bytes. A function that the IR only
  /// declares comes from the first kernel that defines it; those in `stubs` do nothing.
  llvm::Expected<std::string> linkProgram(llvm::StringRef coreIr,
                                          llvm::ArrayRef<const KernelObject *> kernels,
                                          llvm::ArrayRef<std::string> stubs = {});

  /// How many were not found in the cache.
  int kernelsCompiled() const { return kernelCount; }
  int programsCompiled() const { return programCount; }

private:
  Compiler(Cache cache, std::string clang, std::string runtimeHeaders);
  llvm::Expected<KernelObject> compileIr(llvm::MemoryBufferRef ir);
  llvm::Expected<KernelObject> buildKernel(const CacheKey &sourceKey, llvm::StringRef source,
                                           Arch arch, const std::vector<std::string> &arguments);

  Cache cache;
  std::string clang;
  std::string runtimeHeaders;
  std::string processor = kNativeProcessor.str();
  bool sanitizes = false;
  CacheKey toolKey; ///< What every output depends on: the tools and the host's processor.
  std::atomic<int> kernelCount = 0;
  std::atomic<int> programCount = 0;
};

} // namespace tessera::host
