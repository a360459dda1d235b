// Running the clang that compiles kernels and cores for the host.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Support/Subprocess.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace tessera::host {

using Arguments = std::vector<std::string>;

/// A file in the system's temporary folder, removed at the end of the scope.
class ScratchFile {
public:
  explicit ScratchFile(llvm::StringRef extension) {
    llvm::sys::fs::createUniquePath("tessera-%%%%%%%%%%%%" + extension, name,
                                    /*MakeAbsolute=*/true);
    remover.setFile(name);
  }
  std::string path() const { return name.str().str(); }

private:
  llvm::SmallString<128> name;
  llvm::FileRemover remover;
};

/// Also refuses a temporary folder that cannot be written.
llvm::Expected<std::string> findClang();

/// Adds the flags of every step that makes code.
Arguments withCodeFlags(llvm::StringRef processor, Arguments arguments);
Arguments frontEndFlags(bool isC, Arch arch, llvm::StringRef runtimeHeaders,
                        llvm::StringRef processor);

/// Peano's `#pragma clang loop hint(KEY, VALUE)` is an error in clang, and unlike its other options
/// no macro can mend it, since a loop may have any number. Returns nothing if there is none. The
/// other loop pragmas go too, because preprocessing leaves their macros unexpanded.
std::optional<std::string> withoutLoopHints(llvm::StringRef preprocessed);
/// Added to the front end's flags, these have it read that text.
Arguments preprocessedInputFlags(bool isC);

/// Returns clang's messages, or an error that holds them, if they are captured.
llvm::Expected<std::string> runClang(llvm::StringRef clang, llvm::ArrayRef<std::string> arguments,
                                     Streams streams = Streams::Captured);
/// Adds an output to the arguments, and returns its bytes.
llvm::Expected<std::string> outputOfClang(llvm::StringRef clang, Arguments arguments);

/// Parses IR, lets `change` work on it, and writes it to `path` as bitcode.
llvm::Error rewriteIr(llvm::MemoryBufferRef ir, llvm::StringRef path,
                      llvm::function_ref<llvm::Error(llvm::Module &)> change);

} // namespace tessera::host
