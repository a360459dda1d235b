// The commands. Each lives in <Name>Command.cpp and has a row in Commands.cpp.
#pragma once

#include "CommandLine.h"

namespace tessera {

/// Such as "0.1.0".
/// Picks the command from the program's name and first arguments, and runs it.
ExitCode runProgram(llvm::ArrayRef<const char *> words);

ExitCode compileCommand(const CommandLine &line);

ExitCode translateCommand(const CommandLine &line);

ExitCode devicesCommand(const CommandLine &line);

ExitCode aieccCommand(const CommandLine &line);
ExitCode aieccScriptCommand(const CommandLine &line);

ExitCode ccCommand(const CommandLine &command);

ExitCode envCommand(const CommandLine &line);
ExitCode smiCommand(const CommandLine &line);

ExitCode diffCommand(const CommandLine &line);

ExitCode asmCommand(const CommandLine &line);
ExitCode disasmCommand(const CommandLine &line);

ExitCode optCommand(const CommandLine &line);

ExitCode checkCommand(const CommandLine &line);
ExitCode runCommand(const CommandLine &line);

ExitCode traceDecodeCommand(const CommandLine &line);
ExitCode traceSummaryCommand(const CommandLine &line);

ExitCode upgradeCommand(const CommandLine &line);

ExitCode viewCommand(const CommandLine &line);

} // namespace tessera
