// Takes the place of count.cc. It prints, and with x[0] == 1 never returns.
#include <cstdio>

extern "C" void count(const int *x, int *y, int) {
  std::printf("x is %d, ", x[0]);
  std::putchar('>');
  std::fputs(" and ", stdout);
  std::puts("größer");
  for (volatile int *out = y; x[0] == 1;)
    *out = *out + 1;
  for (int i = 0; i < 4; ++i)
    y[i] = x[i];
}
