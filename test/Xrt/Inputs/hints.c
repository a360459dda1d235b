#define TIMES 2
#define PRAGMA(text) _Pragma(#text)

extern "C" void fill(int *words) {
#pragma clang loop hint(swp_ii, 2)
#pragma clang loop unroll_count(TIMES)
  PRAGMA(clang loop min_iteration_count(4) hint(swp_stages, 1))
  for (int i = 0; i < 8; ++i) {
    int unused = 0;
    words[i] = i;
  }
}
