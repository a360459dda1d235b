#include "tessera/Solvers/Route/Deadlock.h"

#include "PacketReplay.h"
#include "tessera/Solvers/Route/Router.h"

#include <gmock/gmock.h>

namespace tessera::routing {
namespace {

constexpr uint64_t kPacketWords = 64;

Endpoint channelAt(int col, int row, int channel = 0) {
  return {{col, row}, {Bundle::DMA, channel}};
}

/// Flows whose senders each send some packets, and receivers that may wait for each other.
struct Scenario {
  const Device &device;
  std::vector<Flow> flows = {};
  Workload workload = {};

  int addLock(uint64_t initial) {
    workload.initialCounts.push_back(initial);
    return static_cast<int>(workload.initialCounts.size()) - 1;
  }
  void send(Endpoint source, llvm::ArrayRef<Endpoint> destinations, uint64_t packets = 2) {
    int id = static_cast<int>(flows.size());
    flows.push_back({{source}, {destinations.begin(), destinations.end()}, id});
    workload.actors.push_back(
        {.sends = {source}, .steps = {{.words = kPacketWords, .packetId = id}}, .passes = packets});
  }
  /// Each takes one packet and then lets the next one go, round and round.
  void takeTurns(llvm::ArrayRef<Endpoint> receivers, uint64_t headStart = 0) {
    int first = static_cast<int>(workload.initialCounts.size());
    int count = static_cast<int>(receivers.size());
    for (int k = 0; k < count; ++k) {
      ActorStep step{{{addLock(headStart + (k == 0))}}, {{first + (k + 1) % count}}, kPacketWords};
      workload.actors.push_back(
          {.receives = {receivers[k]}, .steps = {step}, .passes = kUnbounded});
    }
  }

  GuardedRouting routed(const ArraySettings &existing = {}) const {
    GuardedRouting result = llvm::cantFail(routeAgainstDeadlock(device, flows, workload, existing));
    EXPECT_EQ(llvm::toString(checkRoutes(device, flows, result.settings, existing)), "");
    return result;
  }
  bool hangs(const ArraySettings &settings) const {
    return llvm::any_of(llvm::seq(40U), [&](unsigned seed) {
      return !PacketReplay(device, settings, flows, workload).finishes(seed);
    });
  }
  bool hangsUnguarded() const { return hangs(llvm::cantFail(route(device, flows))); }
  void expectSafe() const {
    GuardedRouting result = routed();
    ASSERT_FALSE(result.deadlock) << result.deadlock->text;
    EXPECT_FALSE(hangs(result.settings));
  }
};

/// Six core channels fill a mem tile in turns. One column has only four wires for them.
Scenario gatherIn(const char *device, uint64_t headStart = 0) {
  Scenario scenario{*Device::named(device)};
  std::vector<Endpoint> receivers;
  for (int k = 0; k < 6; ++k)
    scenario.send(channelAt(0, 2 + k / 2, k % 2), receivers.emplace_back(channelAt(0, 1, k)));
  scenario.takeTurns(receivers, headStart);
  return scenario;
}

TEST(RoutingDeadlock, OrdersMulticastsToTheSameReceivers) {
  Scenario scenario{*Device::named("npu2")};
  scenario.send(channelAt(1, 3), {channelAt(1, 2), channelAt(5, 2)});
  scenario.send(channelAt(5, 3), {channelAt(1, 2), channelAt(5, 2)});
  EXPECT_TRUE(scenario.hangsUnguarded());
  scenario.expectSafe();
}

TEST(RoutingDeadlock, OrdersMulticastsOfOneIdToDifferentReceivers) {
  Scenario scenario{*Device::named("npu2")};
  scenario.send(channelAt(1, 3), {channelAt(1, 0), channelAt(5, 1)});
  scenario.send(channelAt(5, 3), {channelAt(1, 0), channelAt(5, 1), channelAt(6, 4)});
  scenario.flows[1].packetId = scenario.workload.actors[1].steps[0].packetId = 0;
  EXPECT_TRUE(scenario.hangsUnguarded());
  scenario.expectSafe();
}

TEST(RoutingDeadlock, OrdersARingOfMulticastsThatOverlapInOneReceiverEach) {
  Scenario scenario{*Device::named("npu2")};
  for (int k = 0; k < 3; ++k)
    scenario.send(channelAt(2 * k, 4), {channelAt(2 * k, 3), channelAt(2 * ((k + 1) % 3), 3)});
  EXPECT_TRUE(scenario.hangsUnguarded());
  scenario.expectSafe();
}

TEST(RoutingDeadlock, SortsInTheNextSwitchWhenArbitersRunOut) {
  Scenario scenario = gatherIn("npu2");
  scenario.send(channelAt(0, 1), channelAt(0, 0));
  scenario.flows.push_back({{channelAt(0, 1)}, {channelAt(0, 5)}, 20});
  ActorStep first{{{scenario.addLock(0)}}, {}, kPacketWords, 6};
  ActorStep second{{}, {{0}}, kPacketWords, 20};
  // The sender takes the last turn.
  scenario.workload.actors.back().steps = {first, second};
  scenario.workload.actors[11].steps[0].releases = first.acquires;
  EXPECT_TRUE(scenario.hangsUnguarded());
  scenario.expectSafe();
}

TEST(RoutingDeadlock, NamesFlowsThatCannotBeKeptApart) {
  Scenario scenario = gatherIn("npu2_1col");
  GuardedRouting result = scenario.routed();
  ASSERT_TRUE(result.deadlock);
  EXPECT_THAT(result.deadlock->text, testing::HasSubstr("of tile (0, 1), which can be waiting"));
  EXPECT_EQ(result.deadlock->notes.size(), 2U);
  EXPECT_TRUE(scenario.hangs(result.settings));
}

TEST(RoutingDeadlock, SharesWiresAmongPacketsThatAlwaysFindRoom) {
  gatherIn("npu2_1col", /*headStart=*/2).expectSafe();
  EXPECT_TRUE(gatherIn("npu2_1col", /*headStart=*/1).routed().deadlock);
}

TEST(RoutingDeadlock, SharesWiresAmongFlowsThatDoNotWaitForEachOther) {
  Scenario scenario{*Device::named("npu2_1col")};
  for (int k = 0; k < 6; ++k)
    scenario.send(channelAt(0, 2 + k / 2, k % 2), channelAt(0, 1, k));
  Scenario twoRings = scenario;
  scenario.takeTurns({channelAt(0, 1, 0), channelAt(0, 1, 1), channelAt(0, 1, 2)});
  scenario.takeTurns({channelAt(0, 1, 3), channelAt(0, 1, 4)});
  scenario.expectSafe();

  // Now two wires are shared between the rings, and each ring can stop the other on one of them.
  for (int k = 0; k < 6; k += 3)
    twoRings.takeTurns({channelAt(0, 1, k), channelAt(0, 1, k + 1), channelAt(0, 1, k + 2)});
  EXPECT_TRUE(twoRings.routed().deadlock);
}

TEST(RoutingDeadlock, KeepsDataOffTheWiresOfATrace) {
  Scenario scenario{*Device::named("npu2_1col")};
  for (int k = 0; k < 4; ++k)
    scenario.send(channelAt(0, 2 + k), channelAt(0, 1, k));
  scenario.flows.push_back({{{{0, 2}, {Bundle::Trace, 0}}}, {channelAt(0, 0)}, 9});
  GuardedRouting result = scenario.routed();
  ASSERT_FALSE(result.deadlock) << result.deadlock->text;
  auto wireOf = [&](const Flow &flow) {
    Journey journey = llvm::cantFail(
        follow(scenario.device, result.settings, flow.sources.front(), flow.packetId));
    return llvm::find_if(journey.crossings, [](auto &c) { return c.tile.row == 1; })->slave;
  };
  for (int k = 0; k < 4; ++k)
    EXPECT_NE(wireOf(scenario.flows[k]), wireOf(scenario.flows.back()));
}

TEST(RoutingDeadlock, LeavesHandWrittenRoutesToTheirAuthor) {
  Scenario scenario = gatherIn("npu2_1col");
  ArraySettings existing = llvm::cantFail(route(scenario.device, scenario.flows));
  scenario.flows = {{{channelAt(0, 0)}, {channelAt(0, 5)}, 30}};
  EXPECT_FALSE(scenario.routed(existing).deadlock);
}

TEST(RoutingDeadlock, MergesTheSourcesOfAMulticastThatWouldForkAtOnce) {
  Scenario scenario{*Device::named("npu2")};
  for (Endpoint source : {channelAt(3, 3), channelAt(3, 5)})
    scenario.send(source, {channelAt(1, 3), channelAt(5, 3), channelAt(3, 1), channelAt(3, 4)});
  scenario.flows[1].packetId = scenario.workload.actors[1].steps[0].packetId = 0;
  scenario.expectSafe();
}

/// Multicasts to a few common receivers, among flows whose receivers take turns in small rings.
Scenario randomScenario(unsigned seed) {
  std::mt19937 random(seed);
  Scenario scenario{*Device::named(seed % 2 ? "npu1" : "npu2_2col")};
  auto shuffledChannels = [&] {
    std::vector<Endpoint> channels;
    for (int col = 0; col < scenario.device.cols; ++col)
      for (int row = 1; row < 6; ++row)
        for (int channel = 0; channel < (row == 1 ? 6 : 2); ++channel)
          channels.insert(channels.begin() + random() % (channels.size() + 1),
                          channelAt(col, row, channel));
    return channels;
  };
  std::vector<Endpoint> sources = shuffledChannels(), sinks = shuffledChannels();
  constexpr int kCommon = 5;
  int multicasts = static_cast<int>(random() % 5);
  for (int k = 0; k < multicasts; ++k) {
    std::set<Endpoint> chosen;
    for (size_t count = 2 + random() % 2; chosen.size() < count;)
      chosen.insert(sinks[random() % kCommon]);
    scenario.send(sources[k], llvm::to_vector(chosen));
    if (random() % 4 == 0)
      scenario.flows[k].packetId = scenario.workload.actors[k].steps[0].packetId = 0;
  }
  for (int k = kCommon, end = 12 + static_cast<int>(random() % 12); k < end;) {
    int ring = 2 + static_cast<int>(random() % 3);
    scenario.takeTurns(llvm::ArrayRef(sinks).slice(k, ring));
    for (; ring > 0; --ring, ++k)
      scenario.send(sources[k], sinks[k]);
  }
  return scenario;
}

TEST(RoutingDeadlock, NoScheduleHangsARoutingThatIsCalledSafe) {
  int repaired = 0, refused = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario = randomScenario(seed);
    GuardedRouting result = scenario.routed();
    refused += result.deadlock.has_value();
    if (result.deadlock)
      continue;
    EXPECT_FALSE(scenario.hangs(result.settings));
    repaired += scenario.hangsUnguarded();
    EXPECT_TRUE(scenario.routed().settings == result.settings);
  }
  EXPECT_GE(repaired, 10);
  EXPECT_EQ(refused, 0);
}

} // namespace
} // namespace tessera::routing
