#include <aie_api/aie.hpp>
#include <size.h>

#define PRAGMA(text) _Pragma(#text)

extern "C" void clear(int *words) {
  int unused = 0;
  PRAGMA(clang loop min_iteration_count(SIZE))
  PRAGMA(clang loop max_iteration_count(SIZE))
  PRAGMA(clang loop unroll_count(2))
  for (int i = 0; i < SIZE; ++i)
    words[i] = 0;
}
