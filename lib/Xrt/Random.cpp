// LLVM names temporary files with arc4random, which glibc has only since 2.36. conda-forge's GCC
// links against 2.34, and would refuse a library that asks for it. This one is not exported.
#include <cstdint>
#include <cstdlib>
#include <unistd.h>

extern "C" uint32_t arc4random() noexcept {
  uint32_t word = 0;
  if (getentropy(&word, sizeof word) != 0)
    std::abort();
  return word;
}
