// Shows what the libraries report.
#pragma once

#include "tessera/Compiler/Design.h"
#include "tessera/Support/Jobs.h"
#include "tessera/Support/Tools.h"

namespace tessera {

/// To standard error.
void printMessage(const Message &message);

/// Null after reporting why. "-" is standard input. The design's later diagnostics are printed too.
std::unique_ptr<Design> readDesign(llvm::StringRef path, llvm::StringRef device = "",
                                   WarningGate *warnings = nullptr);

/// Unless `isWanted` says otherwise, a terminal shows a count once the work takes long.
JobProgress progressPrinter(std::optional<bool> isWanted = std::nullopt);

/// Passes on what other programs print, and if `isVerbose` prints their commands.
ToolMode printingToolMode(bool isVerbose, bool isDryRun);

} // namespace tessera
