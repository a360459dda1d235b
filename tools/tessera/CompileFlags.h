#pragma once

#include "tessera/Pipelines/Pipeline.h"
#include "tessera/Support/Warnings.h"

#include "llvm/Support/CommandLine.h"

#include <memory>
#include <vector>

namespace tessera {

/// Declares the flags that change a design's meaning, under the names that aiecc gives them.
class CompileFlags {
public:
  CompileFlags();

  /// The name of a flag on the command line that sets `options`, or "".
  llvm::StringRef firstGiven() const;

  bool isGiven(llvm::StringRef name) const;

  /// What the environment and then the -W flags ask for.
  llvm::Expected<WarningPolicy> warningPolicy() const;

  /// Filled in when the command line is parsed.
  CompileOptions options;
  std::string device;

private:
  template <typename T>
  void add(llvm::StringRef name, T &target, llvm::StringRef help);

  llvm::cl::OptionCategory category{"Compiler options"};
  llvm::cl::list<std::string> warningFlags{
      "W", llvm::cl::AlwaysPrefix, llvm::cl::value_desc("NAME"),
      llvm::cl::desc("Give this warning, or -Wall; -Wno-NAME drops it, -Werror=NAME makes it an "
                     "error, and --Werror makes all errors (default: TESSERA_WARNINGS)")};
  std::vector<std::unique_ptr<llvm::cl::Option>> declared;
};

} // namespace tessera
