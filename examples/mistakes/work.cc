extern "C" void work(const int32 *in, int32 *out) {
  for (int i = 0; i < 64; ++i)
    out[i + 1] = in[i];
}
