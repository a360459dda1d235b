#include "tessera/Cores/Host/HostCore.h"

#include "Scratch.h"

#include <gmock/gmock.h>

#include <thread>

namespace tessera::host {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using State = sim::CoreProgram::State;

/// An array of one tile that grants everything but a lock whose count is too low.
struct FakeArray final : sim::CoreServices {
  const Device &device() const override { return *Device::named("npu1"); }
  TileCoord tile() const override { return {0, 2}; }
  llvm::MutableArrayRef<uint8_t> memory(TileCoord) override {
    return {reinterpret_cast<uint8_t *>(words.data()), sizeof words};
  }
  void spend(sim::Cycle cycles) override { time += cycles; }
  void spendOnVectors(sim::Cycle cycles) override {
    time += cycles;
    vectorTime += cycles;
  }
  sim::Cycle clock() const override { return time; }
  void event(int) override { eventTimes.push_back(time); }
  bool acquire(int, int value) override { return lock >= -value && (lock += value, true); }
  bool release(int, int value) override { return lock += value, true; }
  bool putStream(sim::Beat beat) override { return stream = beat, true; }
  bool getStream(sim::Beat &beat) override { return beat = stream, true; }
  bool putCascade(const sim::CascadeWord &word) override { return cascade = word, true; }
  bool getCascade(sim::CascadeWord &word) override { return word = cascade, true; }
  bool readRegister(uint32_t offset, uint32_t &value) override { return value = offset + 1, true; }
  bool writeRegister(uint32_t, uint32_t) override { return true; }
  void fault(std::string message) override { faultMessage = std::move(message); }

  alignas(64) std::array<int32_t, 2048> words{};
  sim::Cycle time = 0;
  sim::Cycle vectorTime = 0;
  std::vector<sim::Cycle> eventTimes;
  int lock = 0;
  sim::Beat stream;
  sim::CascadeWord cascade{};
  std::string faultMessage;
};

class HostCoreTest : public ScratchTest {
protected:
  /// A core that calls `void kernel(int *)` of the source on its memory. The kernel may also name
  /// the buffer `index`, at word 8, whose name the C library uses too.
  std::shared_ptr<CoreBinding> build(llvm::StringRef source) {
    const auto compiler = makeCompiler();
    const KernelObject kernel = valueOf(compiler->compileKernel(write("k.cc", source), Arch::AIE2));
    const std::string image = valueOf(compiler->linkProgram(R"(
      @tessera.buffer.0 = external global [8 x i32]
      declare void @kernel(ptr)
      define void @tessera.entry() {
        call void @kernel(ptr @tessera.buffer.0)
        ret void
      })",
                                                            {&kernel}));
    return std::make_shared<CoreBinding>(
        std::make_shared<std::string>(image),
        decltype(CoreBinding::buffers){{"tessera.buffer.0", {}}, {"index", {{}, 32}}});
  }
  State run(llvm::StringRef source) {
    core = valueOf(loadCore(build(source), array));
    return core->resume();
  }

  FakeArray array;
  std::unique_ptr<sim::CoreProgram> core;
};

TEST_F(HostCoreTest, EachCoreHasItsOwnStaticDataAndAResetKeepsIt) {
  const auto binding = build(R"(
    extern "C" int index[];
    struct Counter { int next; Counter() : next(10 + index[0]++) {} } counter;
    extern "C" void kernel(int *out) { out[0] = counter.next++; })");
  FakeArray other;
  other.words[8] = 100;
  const auto first = valueOf(loadCore(binding, array));
  const auto second = valueOf(loadCore(binding, other));
  EXPECT_EQ(first->resume(), State::Done);
  first->restart();
  EXPECT_EQ(first->resume(), State::Done);
  EXPECT_EQ(second->resume(), State::Done);
  EXPECT_EQ(array.words[0], 11);
  EXPECT_EQ(array.words[8], 1);
  EXPECT_EQ(other.words[0], 110);
}

TEST_F(HostCoreTest, IntrinsicsNeedNoInclude) {
  EXPECT_EQ(run(R"(
    static_assert(__AIEARCH__ == 20);
    extern "C" void kernel(int *restrict out) {
      put_mcd(upd_elem(broadcast_to_v16int32(3), 5, 7U));
      v16int32 back = get_scd_v16int32();
      out[0] = ext_elem(back, 5) * ext_elem(back, 4);
      put_ms(-2, 1);
      bool last;
      out[1] = get_ss(last) * (last ? 2 : 1);
      out[2] = read_tm(0x40);
      out[3] = int(bfloat16(out[0] + 236.0f));
      acquire_greater_equal(48, 2);
      release(48, 5);
    })"),
            State::Suspended);
  array.lock = 3;
  EXPECT_EQ(core->resume(), State::Done);
  EXPECT_EQ(array.lock, 6);
  EXPECT_THAT(llvm::ArrayRef(array.words).take_front(4), ElementsAre(21, -4, 0x41, 256));
}

TEST_F(HostCoreTest, CoresLoadRunAndCrashOnSeveralThreadsAtOnce) {
  const auto binding = build(R"(
    static int calls;
    extern "C" void kernel(int *x) {
      for (int i = 0; i < 100; ++i) { release(48, x[0]); ++calls; }
      x[1] = calls;
      *(volatile int *)(long)x[0] = 1;
    })");
  const auto work = [&](int step) {
    for (int round = 0; round < 30; ++round) {
      FakeArray own;
      own.words[0] = step;
      valueOf(loadCore(binding, own))->resume();
      EXPECT_EQ(own.lock, 100 * step);
      EXPECT_EQ(own.words[1], 100);
      EXPECT_THAT(own.faultMessage, HasSubstr("crashed in `kernel`"));
    }
  };
  const std::jthread first(work, 4), second(work, 8);
}

TEST_F(HostCoreTest, ACoreMayWakeOnAnotherThread) {
  const auto binding = build(R"(extern "C" void kernel(int *) {
                                  acquire_greater_equal(48, 1); event0(); release(48, 5);
                                })");
  FakeArray other;
  core = valueOf(loadCore(binding, array));
  const auto bystander = valueOf(loadCore(binding, other));
  EXPECT_EQ(core->resume(), State::Suspended);
  EXPECT_EQ(bystander->resume(), State::Suspended);
  array.lock = 1;
  std::thread([&] { EXPECT_EQ(core->resume(), State::Done); }).join();
  EXPECT_EQ(array.lock, 5);
  EXPECT_EQ(array.eventTimes.size(), 1U);
  EXPECT_EQ(other.lock, 0);
  EXPECT_TRUE(other.eventTimes.empty());
}

TEST_F(HostCoreTest, TimeFollowsTheWorkEvenWhereTheHostVectorises) {
  run(R"(
    static void scale(int *x, int n) { for (int i = 0; i < n; ++i) x[i] *= 3; }
    extern "C" void kernel(int *x) {
      event0(); scale(x, 100); event0(); scale(x, 1100); event0();
      for (int i = 0; i < 10; ++i) ((v16int32 *)x)[i] *= 3;
    })");
  ASSERT_EQ(array.eventTimes.size(), 3U);
  const auto &at = array.eventTimes;
  // Four trips take a cycle each, nine more for the latency of one, and six for the jump.
  EXPECT_EQ((at[2] - at[1]) - (at[1] - at[0]), 5000U);
  EXPECT_EQ(array.vectorTime, 10U);
}

TEST_F(HostCoreTest, ALoopCostsWhatItsTripsCannotOverlap) {
  run(R"(
    template <int N> void mayAlias(int *a, int *b) { for (int i = 0; i < N; ++i) b[i] = a[i] * a[0]; }
    template <int N> void copy(int *restrict a, int *restrict b) { for (int i = 0; i < N; ++i) b[i] = a[i]; }
    template <int N> void halve(float *a) { for (int i = 0; i < N; ++i) a[i] *= 0.5f; }
    template <int N> void timeAll(int *x) {
      event0(); mayAlias<N>(x, x + N); event0(); copy<N>(x, x + N); event0(); halve<N>((float *)x); event0();
    }
    extern "C" void kernel(int *x) { timeAll<80>(x); timeAll<880>(x); })");
  EXPECT_EQ(core->resume(), State::Done);
  const auto &at = array.eventTimes;
  ASSERT_EQ(at.size(), 8U);
  const auto of800Trips = [&](int loop) {
    return (at[loop + 5] - at[loop + 4]) - (at[loop + 1] - at[loop]);
  };
  EXPECT_EQ(of800Trips(0), 800U * (7 + 2 + 1)); // A load, a product and a store, in turn.
  EXPECT_EQ(of800Trips(1), 800U / 8);           // Eight words at a time.
  EXPECT_EQ(of800Trips(2), 800U * (115 + 5));   // A call of the library.
}

TEST_F(HostCoreTest, AnApiCallCostsWhatTheDeviceSpendsOnIt) {
  run(R"(
    #include <aie_api/aie.hpp>
    static void multiply(int16 *x, int steps) {
      aie::mmul<4, 4, 4, int16, int16> sum;
      for (int i = 0; i < steps; ++i) {
        const auto a = aie::load_v<16>(x), b = aie::load_v<16>(x + 16);
        sum.mac(a, a); sum.mac(a, b); sum.mac(b, a); sum.mac(b, b);
      }
      aie::store_v(x, sum.to_vector<int16>());
    }
    extern "C" void kernel(int16 *x) {
      event0(); multiply(x, 100); event0(); multiply(x, 1100); event0();
    })");
  ASSERT_EQ(array.eventTimes.size(), 3U);
  const auto &at = array.eventTimes;
  // Four products in each trip. The loads overlap them, and the hardware repeats the loop.
  EXPECT_EQ((at[2] - at[1]) - (at[1] - at[0]), 4000U);
  EXPECT_EQ(array.vectorTime, 4800U);
}

TEST_F(HostCoreTest, ACoreThatPollsLetsOthersRun) {
  EXPECT_EQ(run(R"(extern "C" void kernel(volatile int *flag) { while (!*flag); })"),
            State::Suspended);
  array.words[0] = 1;
  EXPECT_EQ(core->resume(), State::Done);
}

TEST_F(HostCoreTest, ANestOfCountedLoopsLetsOthersRun) {
  EXPECT_EQ(run(R"(extern "C" void kernel(volatile int *x) {
                     for (int i = 0; i < 1000000; ++i) for (int j = 0; j < 1000000; ++j) *x = j;
                   })"),
            State::Suspended);
}

TEST_F(HostCoreTest, DivisionNeverTraps) {
  array.words = {7, 0, INT32_MIN, -1, 2};
  run(R"(extern "C" void kernel(int *x) {
           x[5] = x[0] % x[1]; x[6] = x[2] / x[3]; x[7] = x[0] / x[4];
         })");
  EXPECT_EQ(array.faultMessage, "");
  EXPECT_THAT(llvm::ArrayRef(array.words).slice(5, 3), ElementsAre(7, INT32_MIN, 3));
}

TEST_F(HostCoreTest, ACrashNamesItsFunction) {
  run(R"(extern "C" void kernel(int *x) { *(volatile int *)(long)(x[0] + 64) = 1; })");
  EXPECT_THAT(array.faultMessage, HasSubstr("crashed in `kernel`: it used an address outside"));
}

TEST_F(HostCoreTest, EndlessRecursionIsAFault) {
  run(R"(extern "C" void kernel(volatile int *x) { if (!*x) kernel(x); *x = 1; })");
  EXPECT_THAT(array.faultMessage, HasSubstr("its stack overflowed"));
}

TEST_F(HostCoreTest, RefusesUnknownSymbolsAndOtherVersions) {
  EXPECT_THAT(errorOf(loadCore(build(R"(void helper(int);
                                        extern "C" void kernel(int *) { helper(1); })"),
                               array)),
              HasSubstr("a kernel uses 'helper(int)'"));
  EXPECT_THAT(errorOf(loadCore(build(R"(extern "C" int __tessera_core_v0;
                                        extern "C" void kernel(int *) { __tessera_core_v0 = 1; })"),
                               array)),
              HasSubstr("another version of Tessera"));
}

} // namespace
} // namespace tessera::host
