// The macros make each of a core's memories overflow in turn.
#ifndef FRAME_WORDS
#define FRAME_WORDS 4
#endif
#ifndef TABLE_WORDS
#define TABLE_WORDS 2
#endif

int table[TABLE_WORDS] = {0x5EED0001, 0x5EED0002};

[[gnu::noinline]] static int inner(int index) {
  volatile int frame[FRAME_WORDS];
  frame[index] = table[index];
  return frame[0];
}

extern "C" void work(int *data) {
  volatile int frame[FRAME_WORDS];
  frame[data[2]] = inner(data[1]);
#ifdef RECURSE
  if (data[3])
    work(data + 1);
#endif
#ifdef LONG_CODE
  asm volatile(".fill 4200, 4, 0x13");
#endif
  data[0] = frame[0];
}
