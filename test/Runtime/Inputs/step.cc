#ifndef GROWTH
#define GROWTH 1000
#endif

extern "C" int32 bias[1];

// y = factor * x + bias, and GROWTH more on each call.
extern "C" void step(const int32 *x, int32 *y, int16 factor) {
  static int32 calls = 0;
  for (int i = 0; i < 4; ++i)
    y[i] = factor * x[i] + bias[0] + GROWTH * calls;
  ++calls;
}
