#include "Commands.h"
#include "tessera/Support/StreamedFiles.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"

#include <unistd.h>

/// Allocates nothing, and removes the files that are half written.
[[noreturn]] static void exitOutOfMemory(void *, const char *, bool) {
  constexpr llvm::StringLiteral kMessage =
      "tessera: error: out of memory; raise the limit (ulimit -v), or use smaller buffers, fewer "
      "launches or a shorter trace\n";
  (void)!write(STDERR_FILENO, kMessage.data(), kMessage.size());
  llvm::sys::RunInterruptHandlers();
  _exit(static_cast<int>(tessera::ExitCode::Refused));
}

/// LLVM gives up when there is no room for a thread's stack.
static void reportFatalError(void *, const char *reason, bool) {
  if (llvm::StringRef(reason).starts_with("pthread_create"))
    exitOutOfMemory(nullptr, reason, false);
  llvm::errs() << "tessera: error: " << reason << '\n';
}

int main(int argc, const char **argv) {
  llvm::InitLLVM handlers(argc, argv);
  llvm::setBugReportMsg("Tessera crashed. That is a bug whatever the input: please report it.\n");
  llvm::install_bad_alloc_error_handler(exitOutOfMemory);
  llvm::install_fatal_error_handler(reportFatalError);
  tessera::removeDraftsOnSignals();
  return static_cast<int>(tessera::runProgram(llvm::ArrayRef(argv, argc)));
}
