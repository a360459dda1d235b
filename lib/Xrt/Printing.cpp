#include "Printing.h"

#include <cstdio>

namespace tessera::runtime {

static thread_local const xrt::embedding::listener *threadListener = nullptr;

const xrt::embedding::listener *currentListener() { return threadListener; }

void print(const llvm::Twine &text) {
  if (threadListener)
    threadListener->errors += text.str();
  else
    (void)std::fputs(text.str().c_str(), stderr);
}

void printForCore(llvm::StringRef text) {
  if (threadListener)
    threadListener->output += text;
  else
    (void)std::fwrite(text.data(), 1, text.size(), stdout);
}

} // namespace tessera::runtime

const xrt::embedding::listener *xrt::embedding::listen(const listener *to) {
  return std::exchange(tessera::runtime::threadListener, to);
}
