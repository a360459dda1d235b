// The DESIGN of a command: a file of MLIR, or a Python program that prints one.
#pragma once

#include "tessera/Compiler/Design.h"
#include "tessera/Support/Tools.h"

#include "llvm/Support/CommandLine.h"

namespace tessera {

/// What the kernels are built for that a Python program describes by ExternalFunction.
enum class KernelTarget : uint8_t { None, Hardware, Simulator, Sanitizer };

class DesignFlag {
public:
  const std::string &path() const { return file; }
  /// Refuses arguments for a design that takes none.
  llvm::Error check() const;

  /// As readDesign. `peano` is the folder that a flag names, if any.
  std::unique_ptr<Design> read(llvm::StringRef device, WarningGate &warnings,
                               KernelTarget target = KernelTarget::None,
                               llvm::StringRef peano = "");

  /// Holds the kernels that read() has built. Empty for a file of MLIR.
  std::string kernelFolder() const { return shop ? shop->pathOf("kernels") : ""; }
  /// Their paths, by the names that the design links.
  std::map<std::string, std::string, std::less<>> kernels() const;

private:
  bool isPython() const { return llvm::StringRef(file).ends_with(".py"); }
  llvm::Expected<std::string> runPython(KernelTarget target, llvm::StringRef peano);

  llvm::cl::opt<std::string> file{llvm::cl::Positional, llvm::cl::Required,
                                  llvm::cl::desc("DESIGN")};
  llvm::cl::list<std::string> arguments{llvm::cl::Positional,
                                        llvm::cl::desc("[-- the arguments of a DESIGN.py]")};
  const ToolMode mode;
  std::optional<Workshop> shop;
};

} // namespace tessera
