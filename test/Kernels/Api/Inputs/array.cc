// What the intrinsics that reach the rest of the array ask of the simulator.
#include "harness.h"

#include <aie2pintrin.h>
#include <aiev2intrin.h>
#include <deque>

/// Streams and cascades loop back through this, and the other calls leave their operands in it.
std::deque<int64_t> queue;

int64_t take() {
  EXPECT(queue.empty(), false);
  const int64_t first = queue.front();
  queue.pop_front();
  return first;
}

enum Call { kAcquire, kRelease, kEvent, kWrite };

extern "C" {
void __tessera_acquire(int32_t lock, int32_t value) {
  queue.insert(queue.end(), {kAcquire, lock, value});
}
void __tessera_release(int32_t lock, int32_t value) {
  queue.insert(queue.end(), {kRelease, lock, value});
}
void __tessera_event(int32_t which) { queue.insert(queue.end(), {kEvent, which}); }
void __tessera_write_register(uint32_t offset, uint32_t value) {
  queue.insert(queue.end(), {kWrite, offset, value});
}
uint32_t __tessera_read_register(uint32_t offset) { return ~offset; }
void __tessera_put_stream(uint32_t word, int32_t last) {
  queue.push_back(int64_t(last != 0) << 32 | word);
}
uint64_t __tessera_get_stream() { return take(); }
void __tessera_put_cascade(const void *words) {
  const auto *first = static_cast<const int32_t *>(words);
  queue.insert(queue.end(), first, first + TESSERA_CASCADE_WORDS);
}
void __tessera_get_cascade(void *words) {
  std::generate_n(static_cast<int32_t *>(words), TESSERA_CASCADE_WORDS, take);
}
}

void expectCall(std::initializer_list<int64_t> wanted) {
  for (const int64_t number : wanted)
    EXPECT(take(), number);
  EXPECT(queue.size(), 0);
}

void checkLocksAndRegisters() {
  acquire_equal(48, 0), expectCall({kAcquire, 48, 0});
  acquire_equal(&queue, 63, 2), expectCall({kAcquire, 63, 2});
  acquire_greater_equal(0, 63), expectCall({kAcquire, 0, -63});
  acquire_greater_equal(&queue, 16, 1), expectCall({kAcquire, 16, -1});
  acquire_greater_equal(48, 0), expectCall({kAcquire, 48, 0});
  release(49, -1), expectCall({kRelease, 49, -1});
  release(&queue, 50, 3), expectCall({kRelease, 50, 3});
  acquire_equal(48, 1, 3), expectCall({kAcquire, 48, 1});
  acquire_greater_equal(48, 1, 2), expectCall({});
  release(&queue, 50, 3, 0), expectCall({});
  release(&queue, 50, 3, 1), expectCall({kRelease, 50, 3});
  event0(), expectCall({kEvent, 0});
  event1(), expectCall({kEvent, 1});
  write_tm(UINT32_MAX, 0x1F000), expectCall({kWrite, 0x1F000, UINT32_MAX});
  __builtin_aiev2_sched_barrier(), __builtin_aie2p_sched_barrier();
  EXPECT(read_tm(4), ~4U);
}

void checkStreams() {
  put_ms(-1), expectCall({UINT32_MAX});
  put_ms(v4uint32{1, 2, 3, 4}, 1), expectCall({1, 2, 3, 0x100000004});
  EXPECT((put_ms(INT32_MIN), get_ss()), INT32_MIN);
  EXPECT((put_ms(INT32_MAX), get_ss_int()), INT32_MAX);
  EXPECT((put_ms(UINT32_MAX), get_ss_uint()), UINT32_MAX);
  EXPECT((put_ms(-1.5F), get_ss_float()), -1.5);
  for (const bool sent : {false, true}) {
    bool last = !sent;
    EXPECT((put_ms(-7, sent), get_ss(last)), -7);
    EXPECT(last, sent);
  }
  const auto bytes = randomVector<int8, 64>();
  EXPECT_LANES((put_ms(v64int8(bytes)), get_ss_v64int8()), bytes[i]);
  const auto nibbles = randomVector<uint4, 128>();
  EXPECT_LANES((put_ms(nibbles), get_ss_v128uint4()), nibbles[i]);
  EXPECT_LANES((put_mcd(nibbles), get_scd_v128uint4()), nibbles[i]);
}

void checkCascades() {
  const auto words = randomVector<int32, 32>();
  EXPECT_LANES((put_mcd(words), get_scd_v32int32()), words[i]);
  const auto sums = randomSums<acc64, 16>();
  EXPECT_LANES((put_mcd(sums), get_scd_v16acc64()), laneOf(sums, i));
  put_mcd(sums);
  EXPECT_LANES(get_scd_v8acc64(), laneOf(sums, i));
  EXPECT_LANES(get_scd_v16int32(), int32(int64_t(laneOf(sums, 8 + i / 2)) >> i % 2 * 32));
}

void checkAll() {
  checkLocksAndRegisters();
  checkStreams();
  checkCascades();
}
