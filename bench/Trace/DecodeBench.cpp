#include "tessera/Device/Fields.h"
#include "tessera/Device/Registers.h"
#include "tessera/Sim/TraceEncoder.h"
#include "tessera/Trace/ChromeTrace.h"
#include "tessera/Trace/Decoder.h"
#include "tessera/Trace/Summary.h"

#include <benchmark/benchmark.h>

#include <random>

namespace tessera::trace {
namespace {

constexpr TileCoord kTile{0, 2};

/// The packets of one core that stalls, computes and moves data in random turns.
std::vector<uint32_t> makeCapture(size_t megabytes) {
  const size_t words = megabytes * 1'000'000 / kWordBytes;
  std::mt19937 random(1);
  sim::TraceEncoder encoder;
  encoder.start(0);
  while (encoder.words.size() < words)
    encoder.hold(1 << random() % kSlotsPerUnit >> 1, 1 + random() % 300);
  std::vector<uint32_t> capture;
  capture.reserve(words);
  for (llvm::ArrayRef rest(encoder.words); capture.size() < words;
       rest = rest.drop_front(sim::kTracePayloadWords)) {
    capture.push_back(withOddParity(fields::packet_header::kSourceRow.put(kTile.row)));
    llvm::append_range(capture, rest.take_front(sim::kTracePayloadWords));
  }
  return capture;
}

template <typename Decode>
void measure(benchmark::State &state, Decode decodeInto) {
  const Device &device = *Device::named("npu1");
  Setup setup(device);
  const Register *events = registerNamed(device.arch, TileModule::Core, "Trace_Event0");
  setup.write(device.address(kTile, events->offset), 0x1A4B1825);
  const std::vector<uint32_t> capture = makeCapture(state.range(0));
  for ([[maybe_unused]] auto iteration : state)
    decodeInto(capture, setup);
  state.SetBytesProcessed(state.iterations() * capture.size() * kWordBytes);
}

void decodeToSummary(benchmark::State &state) {
  measure(state, [](llvm::ArrayRef<uint32_t> capture, const Setup &setup) {
    Summary summary;
    decode(capture, setup, summary);
  });
}

void decodeToJson(benchmark::State &state) {
  measure(state, [](llvm::ArrayRef<uint32_t> capture, const Setup &setup) {
    llvm::raw_null_ostream discarded;
    discarded.SetBufferSize(1 << 16);
    ChromeTraceWriter writer(discarded);
    decode(capture, setup, writer);
    writer.finish();
  });
}

// In megabytes of capture.
BENCHMARK(decodeToSummary)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK(decodeToJson)->Arg(10)->Arg(100)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::trace
