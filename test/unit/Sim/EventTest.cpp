#include "Rig.h"
#include "tessera/Device/Events.h"
#include "tessera/Sim/TraceEncoder.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint32_t kFillers = 0xFEFEFEFE;

uint32_t eventOf(TileModule module, llvm::StringRef name) {
  return *eventNumber(Arch::AIE2P, module, name);
}
uint32_t coreEvent(llvm::StringRef name) { return eventOf(TileModule::Core, name); }

/// Makes counter 0 of the block count the cycles in which an event is true.
void countCycles(Rig &rig, TileCoord tile, uint32_t block, uint32_t event) {
  rig.write(tile, block, event | event << 8);
}

TEST(TraceEncoder, WritesEachKindOfFrame) {
  TraceEncoder encoder;
  encoder.start(0x0102030405);
  encoder.hold(0, 3);
  encoder.hold(0x04, 7);
  encoder.hold(0, 500);
  encoder.hold(0x81, 1);
  encoder.hold(0, 5000);
  encoder.hold(0x02, 1);
  encoder.hold(0x03, 1030);
  encoder.stop();
  EXPECT_THAT(encoder.words, ElementsAre(0xF0000001, 0x02030405, 0x2320E5FE, 0xD205F4FE, 0xA41388FE,
                                         0xC030DBFF, 0xE6FEFEFE));
}

TEST(TraceEncoder, BridgesALongGapAndFillsThePacket) {
  TraceEncoder encoder;
  encoder.start(0);
  encoder.hold(0, (1 << 18) + 2);
  encoder.hold(1, 1);
  encoder.hold(0, 2);
  encoder.stop();
  EXPECT_THAT(encoder.words,
              ElementsAre(0xF0000000, 0, 0xFF02C001, kFillers, kFillers, kFillers, kFillers));
}

TEST(Events, CounterTimesAKernel) {
  Rig rig;
  rig.write(kCore, 0x31500, coreEvent("INSTR_EVENT_0") | coreEvent("INSTR_EVENT_1") << 8);
  rig.program(kCore, scripted({Script::event(0), Script::work(700), Script::event(1)}, 3));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, 0x31520), 3 * 702U);
}

TEST(Events, CounterThresholdFiresPeriodically) {
  Rig rig;
  uint32_t fired = coreEvent("PERF_CNT_1");
  rig.write(kCore, 0x31500, (fired | fired << 8) | coreEvent("ACTIVE") * 0x01010000);
  rig.write(kCore, 0x31508, fired << 8);
  rig.write(kCore, 0x31584, 100);
  rig.program(kCore, scripted({Script::work(1050)}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, 0x31520), 10U);
}

TEST(Events, EdgesCombosAndGroupsFollowTheirInputs) {
  auto cyclesOf = [](llvm::StringRef event) {
    Rig rig;
    countCycles(rig, kCore, 0x31500, coreEvent(event));
    rig.write(kCore, 0x34408, coreEvent("INSTR_VECTOR") | 0x600);
    rig.write(kCore, 0x34400, coreEvent("ACTIVE") | coreEvent("INSTR_VECTOR") << 8);
    rig.write(kCore, 0x34404, 1);
    rig.program(kCore, scripted({Script::work(30),
                                 [](CoreServices &core) { return core.spendOnVectors(7), true; }},
                                4));
    EXPECT_EQ(rig.report(), "");
    return rig.peek(kCore, 0x31520);
  };
  EXPECT_EQ(cyclesOf("EDGE_DETECTION_EVENT_0"), 8U);
  EXPECT_EQ(cyclesOf("COMBO_EVENT_0"), 4 * 30U);
  EXPECT_EQ(cyclesOf("GROUP_PROGRAM_FLOW"), 4 * 7U);
}

TEST(Events, BroadcastZeroesTimersAndStartsACore) {
  Rig rig;
  rig.image.cores[kCore] = scripted({Script::release(0)});
  rig.write(kCore, 0x32000, 0);
  rig.write(kCore, 0x32008, coreEvent("BROADCAST_3"));
  rig.write(kCore, 0x34000, coreEvent("BROADCAST_3") << 8);
  rig.write(kMem, 0x94000, eventOf(TileModule::MemTile, "BROADCAST_3") << 8);
  rig.write(kShim, 0x34010 + 4 * 3, 127);
  rig.beginSequence();
  rig.emit(NoOp{});
  rig.write(kShim, 0x34008, 127);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, rig.device.spec(kCore).lockValue[0]), 1U);
  EXPECT_EQ(rig.peek(kCore, 0x340F8), 110U);
  EXPECT_EQ(rig.peek(kMem, 0x940F8), 110U);
  EXPECT_EQ(rig.peek(kShim, 0x3420C) >> 31, 1U);
}

/// A round trip of five objects of 48 words, whose core is traced into buffer 2.
Rig tracedRoundTrip(bool wordByWord) {
  Rig rig;
  rig.options.wordByWord = wordByWord;
  rig.roundTrip(48, 90);
  rig.packetFlow({kCore, {Bundle::Trace, 0}}, {kShim, kDma1}, 1, {4, 0, true});
  rig.fill(kCore, 0x340D0, {coreEvent("BROADCAST_15") << 16 | coreEvent("BROADCAST_14") << 24, 4});
  rig.fill(kCore, 0x340E0,
           {coreEvent("INSTR_EVENT_0") | coreEvent("LOCK_STALL") << 8 |
                coreEvent("PORT_RUNNING_0") << 16 | coreEvent("PORT_STALLED_0") << 24,
            coreEvent("PORT_RUNNING_1") | coreEvent("PORT_TLAST_1") << 8});
  rig.write(kCore, 0x3FF00, 0x0121);
  countCycles(rig, kCore, 0x31500, coreEvent("PORT_RUNNING_0"));
  countCycles(rig, kCore, 0x11000, eventOf(TileModule::Memory, "DMA_MM2S_0_FINISHED_BD"));
  countCycles(rig, kMem, 0x91000, eventOf(TileModule::MemTile, "LOCK_SEL0_REL"));
  rig.fill(kShim, 0x34048, {126, 127});
  rig.buffers = {countFrom(0, 240), Words(240), Words(256)};
  rig.beginSequence();
  rig.startHost(kIn1, 15, 2, linear(256));
  rig.write(kShim, 0x34008, 127);
  rig.startHost(kOut0, 0, 0, linear(240));
  rig.startHost(kIn0, 1, 1, linear(240));
  rig.await(kIn0);
  rig.write(kShim, 0x34008, 126);
  return rig;
}

TEST(Events, PortsChannelsAndLocksCountWhatHappened) {
  Rig rig = tracedRoundTrip(false);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, 0x31520), 240U);
  EXPECT_EQ(rig.peek(kCore, 0x11020), 5U);
  EXPECT_EQ(rig.peek(kMem, 0x91020), 5U);
}

TEST(Trace, PacketsReachTheHostAndDoNotDependOnRuns) {
  Rig runs = tracedRoundTrip(false), words = tracedRoundTrip(true);
  EXPECT_EQ(runs.report(), "");
  EXPECT_EQ(words.report(), "");
  const Words &trace = runs.buffers[2];
  EXPECT_EQ(trace[0], 0x80020004U);
  EXPECT_EQ(trace[1], 0xF0000000U);
  EXPECT_EQ(trace[8], trace[0]);
  EXPECT_EQ(trace, words.buffers[2]);
}

TEST(Trace, WarnsOfEventsThatTheModelLacks) {
  Rig rig;
  rig.beginSequence();
  rig.write(kCore, 0x340E0, coreEvent("MEMORY_STALL"));
  rig.write(kCore, 0x340D0, coreEvent("TRUE") << 16);
  EXPECT_THAT(rig.report(), HasSubstr("asks for MEMORY_STALL, which the simulator never raises"));
}

} // namespace
} // namespace tessera::sim::rig
