extern "C" void count(const int *x, int *y, int step) {
  static int launches = 0;
  for (int i = 0; i < 4; ++i)
    y[i] = (x[0] < 0 ? *(volatile int *)8 : x[i]) + step + launches;
  ++launches;
}
