#include "tessera/Solvers/Route/Router.h"

#include "RoutableFlows.h"
#include "tessera/Solvers/Route/Check.h"

#include <gmock/gmock.h>

#include <numeric>

namespace tessera::routing {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Flows = std::vector<Flow>;

const Device &npu2() { return *Device::named("npu2"); }
const Device &oneColumn() { return *Device::named("npu2_1col"); }

Endpoint dma(int col, int row, int channel = 0) { return {{col, row}, {Bundle::DMA, channel}}; }
Endpoint control(int col, int row) { return {{col, row}, {Bundle::TileControl, 0}}; }
Flow circuit(Endpoint from, Endpoint to) { return {{from}, {to}}; }
Flow packets(int id, Endpoint from, Endpoint to) { return {{from}, {to}, id}; }
Flow priority(int id, Endpoint from, Endpoint to) { return {{from}, {to}, id, true, true}; }

ArraySettings routed(const Device &device, const Flows &flows, const ArraySettings &existing = {}) {
  llvm::Expected<ArraySettings> settings = route(device, flows, existing);
  if (!settings) {
    ADD_FAILURE() << llvm::toString(settings.takeError());
    return {};
  }
  EXPECT_EQ(llvm::toString(checkRoutes(device, flows, *settings, existing)), "");
  return *settings;
}

std::string refusal(const Device &device, const Flows &flows, const ArraySettings &existing = {}) {
  return llvm::toString(route(device, flows, existing).takeError());
}

/// The masters that a flow's first source drives, with the arbiter of each or -1 for a circuit.
std::map<Endpoint, int> mastersOf(const Device &device, const ArraySettings &settings,
                                  const Flow &flow) {
  std::map<Endpoint, int> masters;
  Journey journey = llvm::cantFail(follow(device, settings, flow.sources.front(), flow.packetId));
  for (const Journey::Crossing &crossing : journey.crossings) {
    int &arbiter = masters[{crossing.tile, crossing.master}] = -1;
    for (const PacketMaster &master : settings.at(crossing.tile).masters)
      if (master.port == crossing.master)
        arbiter = master.selects.front().arbiter;
  }
  return masters;
}

TEST(Router, TakesAShortestPath) {
  Flow flow = circuit(dma(0, 0), dma(3, 4));
  EXPECT_EQ(mastersOf(npu2(), routed(npu2(), {flow}), flow).size(), 8U);
}

TEST(Router, BroadcastSharesItsTrunk) {
  Flow flow{{dma(0, 1)}, {dma(0, 2), dma(0, 3), dma(0, 4), dma(0, 5)}};
  EXPECT_EQ(mastersOf(npu2(), routed(npu2(), {flow}), flow).size(), 8U);
}

TEST(Router, TurnsRoundWhereTheCrossbarHasNoConnection) {
  routed(oneColumn(), {circuit(dma(0, 1, 0), dma(0, 1, 3)), circuit(dma(0, 5, 0), dma(0, 5, 1)),
                       packets(1, {{0, 2}, {Bundle::Trace, 1}}, dma(0, 4))});
}

TEST(Router, ConnectsTheShimMux) {
  const Device &device = *Device::named("xcvc1902");
  ArraySettings settings = routed(device, {circuit({{2, 0}, {Bundle::NOC, 2}}, dma(2, 0, 1)),
                                           circuit({{4, 0}, {Bundle::PLIO, 5}}, dma(4, 1)),
                                           circuit(dma(4, 1), {{5, 0}, {Bundle::PLIO, 1}})});
  EXPECT_EQ(settings.at({2, 0}).mux,
            (std::vector<Connection>{{{Bundle::NOC, 2}, {Bundle::North, 6}},
                                     {{Bundle::North, 3}, {Bundle::DMA, 1}}}));
  EXPECT_TRUE(settings.at({4, 0}).mux.empty());
}

TEST(Router, KeepsOffWiresWhereFlowsBeginOrEnd) {
  routed(oneColumn(),
         {circuit(dma(0, 2), dma(0, 5)), circuit({{0, 3}, {Bundle::South, 0}}, dma(0, 3)),
          circuit(dma(0, 2, 1), {{0, 4}, {Bundle::North, 0}})});
}

TEST(Router, SolvesDenseProblemsRepeatably) {
  for (const char *name : {"npu1", "npu2_3col", "xcve2302"}) {
    const Device &device = *Device::named(name);
    for (unsigned seed = 0; seed < 3; ++seed) {
      Flows flows = RoutableFlows(device, seed).make(100, 3, seed * 40);
      ArraySettings settings = routed(device, flows);
      EXPECT_TRUE(routed(device, flows) == settings) << name << " seed " << seed;
    }
  }
}

TEST(Router, RoutesOnEveryDevice) {
  for (const Device &device : Device::all()) {
    Endpoint far = dma(device.cols - 1, device.rows - 1);
    routed(device, {circuit(dma(0, 1), far), packets(7, far, dma(0, 1))});
  }
}

TEST(Router, SortsEveryIdFromOneSource) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    std::vector<int> ids(kPacketIdCount);
    std::iota(ids.begin(), ids.end(), 0);
    std::shuffle(ids.begin(), ids.end(), std::mt19937(seed));
    Flows flows;
    for (int k = 0; k < kPacketIdCount; ++k)
      flows.push_back(packets(ids[k], dma(3, 0), dma(k / 4, 2 + k % 4)));
    routed(npu2(), flows);
  }
}

TEST(Router, DetoursIdsThatOnePortCannotSort) {
  Endpoint source{{1, 3}, {Bundle::West, 0}};
  routed(npu2(),
         {packets(0, source, dma(1, 3, 0)), packets(1, source, dma(1, 3, 1)),
          packets(2, source, control(1, 3)), packets(3, source, {{1, 3}, {Bundle::Core, 0}}),
          packets(4, source, {{1, 3}, {Bundle::FIFO, 0}})});
}

TEST(Router, DeliversTangledPacketFlowsExactly) {
  const Device &device = *Device::named("npu1");
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    auto anywhere = [&] { return dma(random() % 4, random() % 6, random() % 2); };
    Flows flows;
    for (int k = 0; k < 14; ++k) {
      Flow flow = packets(random() % 8, anywhere(), anywhere());
      if (random() % 3 == 0)
        flow.sources.push_back(anywhere());
      if (random() % 3 == 0)
        flow.destinations.push_back(anywhere());
      flows.push_back(flow);
    }
    SCOPED_TRACE(seed);
    routed(device, flows);
  }
}

TEST(Router, MergesSourcesBeforeAMulticastFansOut) {
  Flow flow{{dma(0, 2), dma(4, 2)}, {dma(1, 5), dma(3, 5)}, 9};
  ArraySettings settings = routed(npu2(), {flow});
  std::map<Endpoint, std::set<Port>> feeders;
  for (const Endpoint &source : flow.sources) {
    Journey journey = llvm::cantFail(follow(npu2(), settings, source, 9));
    for (const Journey::Crossing &crossing : journey.crossings)
      feeders[{crossing.tile, crossing.master}].insert(crossing.slave);
  }
  std::set<TileCoord> merges;
  for (const auto &[master, slaves] : feeders)
    if (slaves.size() > 1)
      merges.insert(master.tile);
  EXPECT_EQ(merges.size(), 1U);
}

TEST(Router, UnrelatedPacketFlowsShareNoArbiter) {
  // Ten flows cross the mem tile's switch, which has six arbiters.
  Flows flows;
  for (int k = 0; k < 4; ++k) {
    flows.push_back(packets(k, dma(0, 1, k), dma(0, 2 + k)));
    flows.push_back(packets(4 + k, dma(0, 2 + k), dma(0, 1, k)));
  }
  flows.push_back(packets(8, dma(0, 0), dma(0, 1, 4)));
  flows.push_back(packets(9, dma(0, 1, 4), dma(0, 0)));
  ArraySettings settings = routed(oneColumn(), flows);
  std::set<Endpoint> wires;
  std::set<std::pair<TileCoord, int>> arbiters;
  for (const Flow &flow : flows) {
    for (auto [master, arbiter] : mastersOf(oneColumn(), settings, flow)) {
      EXPECT_TRUE(wires.insert(master).second);
      EXPECT_TRUE(arbiter < 0 || arbiters.insert({master.tile, arbiter}).second);
    }
  }
}

TEST(Router, PacketFlowsShareWiresWhenTheyMust) {
  Flows flows;
  for (int k = 0; k < 6; ++k)
    flows.push_back(packets(k, dma(0, 2 + k / 2, k % 2), dma(0, 1, k)));
  routed(oneColumn(), flows);
}

Flows columnOverlay() {
  Flows flows;
  for (int row = 0; row < 6; ++row)
    flows.push_back(priority(*npu2().controllerId({0, row}), dma(0, 0, 1), control(0, row)));
  return flows;
}

TEST(Router, PriorityRoutesIgnoreTheRestOfTheDesign) {
  ArraySettings alone = routed(npu2(), columnOverlay());
  for (unsigned seed = 0; seed < 4; ++seed) {
    Flows flows = RoutableFlows(npu2(), seed).make(40, 3, 50);
    llvm::erase_if(flows, [](const Flow &flow) { return flow.sources.front() == dma(0, 0, 1); });
    flows.push_back(packets(2, dma(0, 0, 1), {{0, 3}, {Bundle::Core, 0}}));
    llvm::append_range(flows, columnOverlay());
    ArraySettings together = routed(npu2(), flows);
    for (const Flow &flow : columnOverlay())
      EXPECT_EQ(mastersOf(npu2(), together, flow), mastersOf(npu2(), alone, flow));
  }
}

TEST(Router, PacketsJoinAPriorityWireWhenNoOtherIsLeft) {
  Flows flows = columnOverlay();
  for (int k = 0; k < 5; ++k)
    flows.push_back(circuit(dma(0, 1, k), dma(0, 2 + k / 2, k % 2)));
  flows.push_back(packets(2, dma(0, 1, 5), dma(0, 5)));
  routed(oneColumn(), flows);
}

TEST(Router, ExtendsExistingSettings) {
  Flows old{circuit(dma(0, 2), dma(0, 4)), packets(1, dma(0, 3), dma(0, 0))};
  Flows added{circuit(dma(0, 2), dma(0, 5)), packets(2, dma(0, 3), dma(0, 1)),
              packets(3, dma(0, 5), dma(0, 0))};
  ArraySettings settings = routed(oneColumn(), added, routed(oneColumn(), old));
  llvm::append_range(old, added);
  EXPECT_EQ(llvm::toString(checkRoutes(oneColumn(), old, settings)), "");
}

TEST(Router, ProvesThatACutIsTooNarrow) {
  Flows flows;
  for (int k = 0; k < 5; ++k)
    flows.push_back(circuit(dma(0, 3 + k / 2, k % 2), dma(0, 1, k)));
  EXPECT_THAT(refusal(oneColumn(), flows),
              AllOf(HasSubstr("no routing exists: the South links from row 3 to row 2 have 4 free"),
                    HasSubstr("flow 0: crosses"), HasSubstr("flow 4: crosses")));
}

TEST(Router, NamesTheCongestedLinkAndItsFlows) {
  // A mem tile has 6 wires from below and 4 from above; existing circuits take 5 of those.
  ArraySettings existing;
  for (int k = 0; k < 5; ++k)
    existing[{3, 0}].circuits.push_back({{Bundle::South, 0}, {Bundle::North, k}});
  Flows flows;
  for (int k = 0; k < 6; ++k)
    flows.push_back(circuit(dma(k, 4), dma(3, 1, k)));
  EXPECT_THAT(refusal(npu2(), flows, existing),
              AllOf(HasSubstr("found no routing"), HasSubstr("to tile (3, 1)"),
                    HasSubstr(": competes for")));
}

TEST(Router, RefusesEndsThatCannotWork) {
  EXPECT_THAT(refusal(npu2(), {circuit(dma(0, 2, 2), dma(0, 3))}),
              HasSubstr("core tile (0, 2) has no source port DMA : 2"));
  EXPECT_THAT(refusal(npu2(), {circuit(dma(0, 2), dma(0, 3)), circuit(dma(0, 4), dma(0, 3))}),
              HasSubstr("destination of two circuits"));
  EXPECT_THAT(refusal(npu2(), {circuit(dma(0, 2), dma(0, 3)), packets(1, dma(0, 2), dma(0, 4))}),
              HasSubstr("source of both a circuit and a packet flow"));
  EXPECT_THAT(refusal(npu2(), {circuit(dma(0, 0), dma(0, 3)),
                               circuit({{0, 0}, {Bundle::PLIO, 3}}, dma(0, 4))}),
              HasSubstr("needs port North : 3 of the shim mux"));
  EXPECT_THAT(refusal(npu2(), {packets(32, dma(0, 2), dma(0, 3))}), HasSubstr("outside 0 to 31"));
}

TEST(RouteChecker, FindsEachKindOfFault) {
  Flows flows{packets(4, dma(0, 2), dma(0, 3))};
  auto faultAfter = [&](auto spoil) {
    ArraySettings settings = routed(npu2(), flows);
    spoil(settings[{0, 3}]);
    return llvm::toString(checkRoutes(npu2(), flows, settings));
  };
  EXPECT_THAT(faultAfter([](SwitchSettings &s) { s.slaves[0].rules[0].value = 5; }),
              HasSubstr("does not reach DMA : 0 of tile (0, 3)"));
  EXPECT_THAT(faultAfter([](SwitchSettings &s) {
                s.masters.push_back({{Bundle::Core, 0}, s.masters[0].selects});
              }),
              HasSubstr("strays to Core : 0"));
  EXPECT_THAT(faultAfter([](SwitchSettings &s) {
                s.circuits.push_back({{Bundle::Core, 0}, {Bundle::DMA, 0}});
              }),
              HasSubstr("driven twice"));
  EXPECT_THAT(faultAfter([](SwitchSettings &s) {
                s.masters.push_back({{Bundle::South, 3}, s.masters[0].selects});
              }),
              HasSubstr("cannot join"));
}

TEST(RouteChecker, RecoversTheFlowsThatWereRouted) {
  const Device &device = *Device::named("npu1");
  Flows flows = RoutableFlows(device, 5).make(25, 3, 40);
  Flows recovered = llvm::cantFail(recoverFlows(device, routed(device, flows)));
  auto connections = [](const Flows &list) {
    std::set<std::tuple<Endpoint, std::optional<int>, Endpoint>> all;
    for (const Flow &flow : list)
      for (const Endpoint &destination : flow.destinations)
        all.insert({flow.sources.front(), flow.packetId, destination});
    return all;
  };
  EXPECT_EQ(connections(recovered), connections(flows));
}

} // namespace
} // namespace tessera::routing
