// Data through shim, mem tile and core and back, against one memcpy of it.
#include "../../test/unit/Sim/Rig.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstring>

namespace tessera::sim::rig {
namespace {

constexpr int kObjectWords = 1024;

template <typename Work>
double secondsFor(Work work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void roundTrip(benchmark::State &state, Fields order) {
  size_t words = state.range(0) * 1024 * 1024 / kWordBytes;
  Rig rig("npu2");
  rig.roundTrip(kObjectWords, 100, order);
  rig.buffers.push_back(countFrom(1, words));
  rig.buffers.emplace_back(words, 1);
  rig.beginSequence();
  rig.startHost(kIn0, 1, 1, linear(words));
  rig.startHost(kOut0, 0, 0, linear(words));
  rig.await(kIn0);

  double seconds = 0, copySeconds = 0;
  for (auto iteration : state) {
    Words &in = rig.buffers[0], &out = rig.buffers[1];
    copySeconds += secondsFor([&] { std::memcpy(out.data(), in.data(), words * kWordBytes); });
    std::ranges::fill(out, 0);
    double launchSeconds = secondsFor([&] { rig.run(); });
    state.SetIterationTime(launchSeconds);
    seconds += launchSeconds;
    if (out != in)
      return state.SkipWithError("the data came back changed");
  }
  Statistics statistics = rig.simulator->statistics();
  state.counters["memcpys"] = seconds / copySeconds;
  state.counters["words/s"] = statistics.wordsMoved / seconds;
  state.counters["steps/object"] =
      1.0 * statistics.steps * kObjectWords / words / state.iterations();
}

void linearObjects(benchmark::State &state) { roundTrip(state, {}); }

/// As a matrix multiplication cuts 32 by 64 elements of 16 bits into tiles of 4 by 4.
void tiledObjects(benchmark::State &state) {
  using enum BdField;
  roundTrip(state,
            {{D0Wrap, 2}, {D1Wrap, 4}, {D1Step, 31}, {D2Wrap, 16}, {D2Step, 1}, {D3Step, 127}});
}

BENCHMARK(linearObjects)
    ->ArgName("MiB")
    ->Arg(25)
    ->Arg(256)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(tiledObjects)->ArgName("MiB")->Arg(256)->UseManualTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::sim::rig
