#include "tessera/Driver/Commands.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int argc, const char **argv) {
  llvm::InitLLVM handlers(argc, argv);
  llvm::setBugReportMsg("Tessera crashed. That is a bug whatever the input: please report it.\n");
  return static_cast<int>(tessera::runProgram(llvm::ArrayRef(argv, argc)));
}
