// The flags with which aiecc is asked for files, in the spellings of April and August 2026.
#pragma once

#include "tessera/Compiler/Outputs.h"
#include "tessera/Support/Warnings.h"

#include "llvm/Support/CommandLine.h"

#include <deque>

namespace tessera {

class AieccOutputs {
public:
  AieccOutputs();

  /// Whether the files are asked for in April's way: by its flags, or as aiecc.py without August's.
  bool isApril(bool calledAsScript) const;
  /// Reports an unknown name after --get.
  llvm::Expected<std::vector<OutputRequest>> requests(bool isApril, llvm::StringRef outputFolder,
                                                      llvm::StringRef workFolder,
                                                      WarningGate &warnings) const;

private:
  struct Flags {
    std::optional<llvm::cl::opt<bool>> april;
    std::optional<llvm::cl::opt<bool>> august;
    std::optional<llvm::cl::opt<std::string>> name;
  };

  llvm::cl::OptionCategory category{"Outputs"};
  llvm::cl::list<std::string> named;
  llvm::cl::alias namedAlias;
  std::deque<Flags> flags; ///< One for each row of the table of outputs.
};

} // namespace tessera
