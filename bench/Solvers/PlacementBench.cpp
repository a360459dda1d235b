#include "../../test/unit/Solvers/PlacementDesigns.h"

#include <benchmark/benchmark.h>

namespace tessera::placement_designs {
namespace {

/// A core on every tile, in a chain, each column fed through a mem tile.
Design chainOn(llvm::StringRef name) {
  Design design(name);
  int cores = design.device->tilesOfKind(TileKind::Core).size();
  design.add(TileKind::Core);
  for (int core = 1; core < cores; ++core)
    design.fifo(core - 1, design.add(TileKind::Core), 4 * kKiB);
  for (int col = 0; col < design.device->cols; ++col)
    design.stream(design.add(TileKind::Mem), col * cores / design.device->cols);
  return design;
}

void placeChain(benchmark::State &state, const char *name, bool anneal) {
  Design design = chainOn(name);
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(place(design, {anneal}));
}

void placeHidden(benchmark::State &state) {
  std::mt19937 random(1);
  std::vector<Design> designs;
  for (int64_t count = 0; count < state.max_iterations; ++count)
    designs.push_back(plantedDesign(random));
  auto next = designs.begin();
  for ([[maybe_unused]] auto iteration : state)
    state.counters["solved"] += std::holds_alternative<Placement>(place(*next++));
}

BENCHMARK_CAPTURE(placeChain, npu2, "npu2", false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(placeChain, npu2_annealed, "npu2", true)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(placeChain, xcve2802, "xcve2802", false)->Unit(benchmark::kMillisecond);
BENCHMARK(placeHidden)->Iterations(100)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::placement_designs
