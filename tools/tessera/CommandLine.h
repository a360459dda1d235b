// What every command shares: its arguments, its exit codes and its way of reporting errors.
#pragma once

#include "tessera/Support/Warnings.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace tessera {

enum class ExitCode { Done = 0, Refused = 1, WrongCommandLine = 2, Hang = 3, Fault = 4 };

/// A command declares its llvm::cl options as locals, then calls parse(). The options that LLVM
/// registers for itself are gone by then.
class CommandLine {
public:
  /// `name` is as the user typed it, such as "tessera trace decode".
  CommandLine(std::string name, llvm::ArrayRef<const char *> arguments);

  /// Reports a wrong command line and returns false. With --help, prints `overview` and exits.
  bool parse(llvm::StringRef overview) const;
  /// For a command that cannot use parse().
  llvm::ArrayRef<const char *> words() const { return arguments; }
  /// Reports a mistake that parse() cannot see.
  ExitCode misuse(const llvm::Twine &message) const;

private:
  std::string name;
  llvm::ArrayRef<const char *> arguments;
};

/// Prints an error that has no place in a design, and returns ExitCode::Refused.
ExitCode refuse(const llvm::Twine &message);
ExitCode refuse(llvm::Error error);
/// Refuses if there is an error.
ExitCode finish(llvm::Error error);
/// Prints a warning that has no place in a design, as `gate` decides.
void warn(WarningGate &gate, Warning warning, const llvm::Twine &message);
/// Says that a command stops for the fatal warnings that it has printed.
ExitCode refuseAfterWarnings();
void inform(const llvm::Twine &message);

} // namespace tessera
