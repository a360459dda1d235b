extern "C" void square(const int32 *x, int32 *y) {
  event0();
  for (int i = 0; i < 256; ++i)
    y[i] = x[i] * x[i];
  event1();
}
