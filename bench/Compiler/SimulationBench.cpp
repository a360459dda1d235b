// The simulator's speed on whole designs. The two sides of a ratio take turns in one
// run; docs/reference/performance.md gives the figures.
#include "Designs.h"
#include "DirectProduct.h"
#include "tessera/Compiler/BuildProgram.h"
#include "tessera/Compiler/Design.h"
#include "tessera/Formats/CoreElf.h"
#include "tessera/Isa/Assembler.h"
#include "tessera/Runtime/Session.h"
#include "tessera/Support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <benchmark/benchmark.h>

#include <ctime>
#include <fstream>
#include <malloc.h>
#include <random>

namespace tessera::bench {
namespace {

constexpr int kSide = 1024;
constexpr int kArrayCalls = kSide / kBlock * kSide / kBlock * kSide / kBlock;
constexpr size_t kMiB = 1 << 20;
constexpr const char *kMatmul = "examples/matmul_int16/matmul.cc";
constexpr const char *kCopy = "bench/Compiler/copy.cc";

void require(bool condition, const char *what) {
  if (!condition)
    llvm::reportFatalUsageError(what);
}

/// A folder for designs and a cache that starts empty.
class Workshop {
public:
  Workshop() {
    require(!llvm::sys::fs::createUniqueDirectory("tessera-bench", folder), "no temporary folder");
    setenv("TESSERA_CACHE_DIR", folder.c_str(), /*replace=*/1);
  }
  ~Workshop() { (void)llvm::sys::fs::remove_directories(folder); }

  /// `kernel` is relative to the source folder.
  Program build(const std::string &text, llvm::StringRef kernel) const {
    const std::unique_ptr<Design> design =
        Design::parse({text}, [](const Message &message) { message.print(llvm::errs()); });
    require(design != nullptr, "the design does not parse");
    ProgramOptions options;
    options.kernels.runtimeHeaders = TESSERA_SOURCE_DIR "/runtime/include";
    options.kernels.sources = {(TESSERA_SOURCE_DIR "/" + kernel).str()};
    mlir::FailureOr<Program> program = buildProgram(design->module(), options);
    require(succeeded(program), "the design does not compile");
    return std::move(*program);
  }

  /// A core calls the kernel of matmul.s so many times.
  Program buildMachineLoop(int calls) const {
    const auto source = llvm::MemoryBuffer::getFile(TESSERA_SOURCE_DIR "/bench/Compiler/matmul.s");
    require(bool(source), "the kernel's assembly is missing");
    const std::string text =
        (".set CALLS, " + llvm::Twine(calls) + "\n" + (*source)->getBuffer()).str();
    const std::string elf = (folder + "/matmul.elf").str();
    std::ofstream(elf) << writeCoreElf(
        llvm::ExitOnError()(code::assemble(code::InstructionSet::of(Arch::AIE2P), text)));
    return build(machineLoopDesign(elf), kMatmul);
  }

private:
  llvm::SmallString<128> folder;
};

/// The least processor time that some work has taken, which other programs disturb the least.
struct BestTime {
  double seconds = INFINITY;

  void measure(llvm::function_ref<void()> work) {
    const std::clock_t start = std::clock();
    work();
    seconds = std::min(seconds, double(std::clock() - start) / CLOCKS_PER_SEC);
  }
};

/// The last buffer is the output, and the others hold random bytes.
OwnedBuffers buffersFor(const Program &program) {
  OwnedBuffers buffers;
  llvm::cantFail(addMissingBuffers(program.sequences.front(), buffers));
  std::mt19937 random(1);
  for (unsigned input = 0; input + 1 < buffers.size(); ++input)
    std::generate_n(reinterpret_cast<uint32_t *>(buffers[input].data()), buffers[input].size() / 4,
                    std::ref(random));
  return buffers;
}

template <typename T>
T *elementsOf(OwnedBuffers &buffers, unsigned number) {
  return reinterpret_cast<T *>(buffers[number].data());
}

/// Makes an array, configures it and launches the sequence.
sim::Statistics simulate(const Program &program, OwnedBuffers &buffers) {
  Session session = llvm::cantFail(Session::create(program));
  const sim::Outcome outcome = session.launch(program.sequences.front(), borrow(buffers));
  outcome.print(llvm::errs());
  require(outcome.done(), "the run did not finish");
  return session.array().statistics();
}

/// In KiB, from Linux.
double memoryFigure(llvm::StringRef name) {
  std::ifstream status("/proc/self/status");
  std::string word;
  double figure = 0;
  while (status >> word && word != name) {
  }
  status >> figure;
  return figure;
}

double peakGrowthOf(llvm::function_ref<void()> work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5"; // Resets the peak.
  const double before = memoryFigure("VmRSS:");
  work();
  return memoryFigure("VmHWM:") - before;
}

void mmulKernel(benchmark::State &state) {
  if (!hasDirectSimd())
    return state.SkipWithError("the direct product is written for AVX2");
  const Program loop = Workshop().build(kernelLoopDesign(kArrayCalls), kMatmul);
  OwnedBuffers buffers = buffersFor(loop);
  std::vector<int32_t> sums(kBlock * kBlock);
  BestTime kernel, direct;
  for (auto _ : state) {
    kernel.measure([&] { simulate(loop, buffers); });
    std::ranges::fill(sums, 0);
    direct.measure([&] {
      for (int call = 0; call < kArrayCalls; ++call)
        multiplyDirectly(elementsOf<int16_t>(buffers, 0), elementsOf<int16_t>(buffers, 1),
                         sums.data());
    });
  }
  require(std::equal(sums.begin(), sums.end(), elementsOf<int32_t>(buffers, 2)),
          "the products differ");
  state.counters = {{"kernel/direct", kernel.seconds / direct.seconds},
                    {"us/call", 1e6 * kernel.seconds / kArrayCalls}};
}

void machineKernel(benchmark::State &state) {
  const Workshop workshop;
  const Program assembled = workshop.buildMachineLoop(kArrayCalls);
  const Program compiled = workshop.build(kernelLoopDesign(kArrayCalls), kMatmul);
  OwnedBuffers machineBlocks = buffersFor(assembled), hostBlocks = buffersFor(compiled);
  BestTime machine, host;
  for (auto _ : state) {
    machine.measure([&] { simulate(assembled, machineBlocks); });
    host.measure([&] { simulate(compiled, hostBlocks); });
  }
  require(machineBlocks == hostBlocks, "the products differ");
  state.counters = {{"machine/host", machine.seconds / host.seconds},
                    {"us/call", 1e6 * machine.seconds / kArrayCalls}};
}

void checkSomeSums(OwnedBuffers &buffers) {
  const auto *a = elementsOf<int16_t>(buffers, 0), *b = elementsOf<int16_t>(buffers, 1);
  for (int at = 0; at < kSide * kSide; at += 61) {
    uint32_t sum = 0;
    for (int k = 0; k < kSide; ++k)
      sum += a[at / kSide * kSide + k] * b[k * kSide + at % kSide];
    require(sum == elementsOf<uint32_t>(buffers, 2)[at], "the product is wrong");
  }
}

void wholeArray(benchmark::State &state) {
  const Workshop workshop;
  const Program first = workshop.build(wholeArrayDesign(kSide), kMatmul);
  const Program second = workshop.build(wholeArrayDesign(kSide), kMatmul);
  const Program loop = workshop.build(kernelLoopDesign(kArrayCalls), kMatmul);
  OwnedBuffers matrices = buffersFor(second), blocks = buffersFor(loop);
  BestTime array, calls;
  sim::Statistics statistics;
  for (auto _ : state) {
    array.measure([&] { statistics = simulate(second, matrices); });
    calls.measure([&] { simulate(loop, blocks); });
  }
  checkSomeSums(matrices);
  state.counters = {
      {"array/loop", array.seconds / calls.seconds},
      {"ms", 1e3 * array.seconds},
      {"steps/call", 1.0 * statistics.steps / kArrayCalls},
      {"programs", first.record.programsCompiled},
      {"compiledAgain", second.record.kernelsCompiled + second.record.programsCompiled}};
}

void roundTrip(benchmark::State &state) {
  constexpr long kWords = 256 * kMiB / 4, kTenth = kWords / 10 / 1024 * 1024;
  const Workshop workshop;
  const Program large = workshop.build(roundTripDesign(kWords), kCopy);
  const Program small = workshop.build(roundTripDesign(kTenth), kCopy);
  OwnedBuffers much = buffersFor(large), little = buffersFor(small);
  BestTime whole, tenth, copy;
  for (auto _ : state) {
    copy.measure([&] { std::memcpy(much[1].data(), much[0].data(), much[0].size()); });
    std::ranges::fill(much[1], 0);
    whole.measure([&] { simulate(large, much); });
    tenth.measure([&] { simulate(small, little); });
  }
  require(much[0] == much[1], "the data came back changed");
  state.counters = {{"trip/memcpy", whole.seconds / copy.seconds},
                    {"ms", 1e3 * whole.seconds},
                    {"time10x", whole.seconds / tenth.seconds},
                    {"KiB", peakGrowthOf([&] { simulate(large, much); })},
                    {"tenthKiB", peakGrowthOf([&] { simulate(small, little); })}};
}

BENCHMARK(mmulKernel)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(machineKernel)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(wholeArray)->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK(roundTrip)->Iterations(5)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::bench
