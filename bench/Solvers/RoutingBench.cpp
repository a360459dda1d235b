#include "../../test/unit/Solvers/RoutableFlows.h"
#include "tessera/Solvers/Route/Check.h"
#include "tessera/Solvers/Route/Router.h"

#include <benchmark/benchmark.h>

namespace tessera::routing {
namespace {

void routeAndCheck(benchmark::State &state, const char *name, int attempts, int columnSpan,
                   int packetPercent) {
  const Device &device = *Device::named(name);
  std::vector<Flow> flows = RoutableFlows(device, 1).make(attempts, columnSpan, packetPercent);
  for ([[maybe_unused]] auto iteration : state) {
    llvm::Expected<ArraySettings> settings = route(device, flows);
    if (llvm::Error error = settings ? checkRoutes(device, flows, *settings) : settings.takeError())
      state.SkipWithError(llvm::toString(std::move(error)).c_str());
  }
  for (const Flow &flow : flows)
    state.counters["connections"] += flow.destinations.size();
}

BENCHMARK_CAPTURE(routeAndCheck, npu2_circuits, "npu2", 600, 7, 0)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(routeAndCheck, xcve2802_mixed, "xcve2802", 900, 10, 35)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(routeAndCheck, xcvc1902_circuits, "xcvc1902", 1500, 8, 0)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tessera::routing
