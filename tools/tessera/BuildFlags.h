#pragma once

#include "CommandLine.h"
#include "CompileFlags.h"
#include "tessera/Compiler/Compile.h"
#include "tessera/Compiler/SaveOutputs.h"

namespace tessera {

enum class ReportFormat : uint8_t { None, Text, Json };

/// Declares the flags of every command that builds for the device.
class BuildFlags {
public:
  BuildFlags();

  /// Once the command line is parsed. Reports a value that is out of range or names no program.
  llvm::Error finish();
  /// Builds the design from `path`, which is null if it was refused. Kernels are also looked for in
  /// `workFolder`, and beside the design.
  ExitCode run(std::unique_ptr<Design> design, llvm::StringRef path, llvm::StringRef workFolder,
               ReportFormat report = ReportFormat::None);

  CompileFlags compile;
  CompileRequest request;
  BuildHistory history;
  std::optional<bool> showsProgress; ///< As for progressPrinter.
  /// For those that come before the build. Set by finish().
  std::optional<WarningGate> warnings;

private:
  template <typename T, typename... Modifiers>
  llvm::cl::Option &add(llvm::StringRef name, T &target, llvm::StringRef help,
                        const Modifiers &...modifiers);
  template <typename... Modifiers>
  void alias(llvm::StringRef name, llvm::cl::Option &option, const Modifiers &...modifiers);

  llvm::Error chooseTarget();
  ExitCode save(const CompileResult &result, llvm::StringRef design);

  std::string targetName;
  bool isVerbose = false;
  bool isDryRun = false;
  bool profiles = false;
  llvm::cl::OptionCategory category{"Build options"};
  std::vector<std::unique_ptr<llvm::cl::Option>> declared;
};

} // namespace tessera
