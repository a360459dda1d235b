// The most that the simulator could gain from running kernels on another of the host's cores. One
// thread fills the inputs of 32 cores in turn, as DMA would. Either it multiplies them too, or it
// shares the products with a second thread. Nothing keeps a timeline, so a real design gains less.
#include "Designs.h"
#include "DirectProduct.h"

#include <benchmark/benchmark.h>

#include <array>
#include <atomic>
#include <chrono>
#include <thread>
#include <vector>

namespace tessera::bench {
namespace {

constexpr int kCores = 32;
constexpr int kCalls = 4096;

struct Core {
  std::array<int16_t, kBlock * kBlock> a{}, b{};
  std::array<int32_t, kBlock * kBlock> c{};
  std::atomic<bool> handedOff = false;

  void multiply() { multiplyDirectly(a.data(), b.data(), c.data()); }
};

/// Every other call goes to the second thread if `share`.
double secondsFor(bool share) {
  std::vector<Core> cores(kCores);
  const Core source;
  const auto start = std::chrono::steady_clock::now();
  std::thread helper([&] {
    for (int call = 1; share && call < kCalls; call += 2) {
      Core &core = cores[call % kCores];
      core.handedOff.wait(false);
      core.multiply();
      core.handedOff = false;
      core.handedOff.notify_one();
    }
  });
  for (int call = 0; call < kCalls; ++call) {
    Core &core = cores[call % kCores];
    core.handedOff.wait(true);
    core.a = source.a;
    core.b = source.b;
    if (share && call % 2 == 1) {
      core.handedOff = true;
      core.handedOff.notify_one();
    } else {
      core.multiply();
    }
  }
  helper.join();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void handOff(benchmark::State &state) {
  double alone = 1e9, shared = 1e9;
  for (auto _ : state) {
    alone = std::min(alone, secondsFor(false));
    shared = std::min(shared, secondsFor(true));
  }
  state.counters = {{"two/one", shared / alone}, {"usSaved/call", 1e6 * (alone - shared) / kCalls}};
}

BENCHMARK(handOff)->Iterations(20)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::bench
