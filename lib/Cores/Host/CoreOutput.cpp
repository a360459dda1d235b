#include "CoreOutput.h"

#include "llvm/Support/ErrorHandling.h"

#include <stdio_ext.h>

namespace tessera::host {

CoreOutput::~CoreOutput() {
  if (file)
    (void)std::fclose(file);
}

void CoreOutput::write(llvm::StringRef text) const {
  if (handler)
    handler(text);
}

std::FILE *&CoreOutput::stream() {
  if (file)
    return file;
  const auto pass = [](void *self, const char *text, size_t size) {
    static_cast<const CoreOutput *>(self)->write({text, size});
    return static_cast<ssize_t>(size);
  };
  file = fopencookie(this, "w", {.write = pass});
  if (!file)
    llvm::report_bad_alloc_error("no room for a core's output");
  (void)std::setvbuf(file, nullptr, _IONBF, 0);
  // A kernel that crashes inside `printf` must leave no lock held.
  __fsetlocking(file, FSETLOCKING_BYCALLER);
  return file;
}

} // namespace tessera::host
