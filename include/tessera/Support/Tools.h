// Running other people's programs.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <string>
#include <vector>

namespace tessera {

/// The functions may be empty, and may be called from several threads at once.
struct ToolMode {
  bool dryRun = false;                            ///< Runs no command. Every result is empty.
  std::function<void(llvm::StringRef)> onCommand; ///< Gets each command, as a shell would need it.
  std::function<void(llvm::StringRef)> onOutput; ///< Gets what a program that succeeds has printed.
};

/// A temporary folder in which tools read and write. An output counts only once every tool has
/// finished, so a tool that dies leaves nothing that a later build could take for a result.
///
/// After the first error, each step does nothing, and take() reports that error.
class Workshop {
public:
  explicit Workshop(const ToolMode &mode);
  ~Workshop();
  Workshop(const Workshop &) = delete;
  Workshop &operator=(const Workshop &) = delete;

  std::string pathOf(const llvm::Twine &name) const;
  /// Returns the new file's path.
  std::string put(const llvm::Twine &name, llvm::StringRef content);
  /// The first word is the program's path. An error holds what the program printed.
  void run(llvm::ArrayRef<std::string> command);
  llvm::Expected<std::string> take(llvm::StringRef path);

private:
  bool isIdle() const { return mode.dryRun || !problem.empty(); }

  ToolMode mode;
  std::string folder;
  bool ownsFolder = false;
  std::string problem;
};

/// A program by its path, or by its name on PATH. `flag` is blamed if there is none.
llvm::Expected<std::string> findTool(llvm::StringRef name, llvm::StringRef flag);

} // namespace tessera
