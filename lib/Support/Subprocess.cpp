#include "tessera/Support/Subprocess.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace tessera {

ProgramExit runSubprocess(ArrayRef<std::string> command, Streams streams) {
  SmallString<128> log;
  FileRemover remover;
  SmallVector<std::optional<StringRef>> redirects;
  if (streams == Streams::Captured) {
    if (const std::error_code problem = sys::fs::createTemporaryFile("tessera", "log", log))
      return {-1,
              "cannot create a temporary file: " + problem.message() + "; set TMPDIR to another"};
    remover.setFile(log);
    redirects = {"", log.str(), log.str()};
  }
  ProgramExit ended;
  ended.status = sys::ExecuteAndWait(command.front(), to_vector_of<StringRef>(command),
                                     std::nullopt, redirects, 0, 0, &ended.failure);
  if (const auto file = MemoryBuffer::getFile(log))
    ended.printed = (*file)->getBuffer();
  return ended;
}

} // namespace tessera
