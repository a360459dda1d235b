// Machine code in a simulated array: time, control flow, ports and reports.
#include "MachineRig.h"
#include "tessera/Device/Events.h"
#include "tessera/Isa/Bundle.h"

#include <gmock/gmock.h>
#include <random>

namespace tessera::machine::rig {
namespace {

using sim::Activity;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Arch kArchitectures[] = {Arch::AIE2, Arch::AIE2P};

std::string idle(int bundles) { return "\n.rept " + std::to_string(bundles) + "\nnop\n.endr\n"; }

uint32_t resultOf(Arch arch, const std::string &text, llvm::StringRef name = "r0") {
  MachineRig rig(arch);
  rig.fill(kCore, 0, countFrom(100, 64));
  rig.load(text);
  EXPECT_EQ(rig.report(), "") << text;
  return rig.wordOf(name);
}

std::string reportOf(Arch arch, const std::string &text) {
  MachineRig rig(arch);
  rig.load(text);
  return rig.report();
}

/// The least distance in bundles at which `reader` sees the result of `writer`, by a change of r0.
int latencyOf(Arch arch, const std::string &setUp, const std::string &writer,
              const std::string &reader) {
  const auto at = [&](int distance) {
    return resultOf(arch, setUp + idle(9) + writer + idle(distance - 1) + reader);
  };
  int distance = 1;
  while (at(distance) != at(12))
    ++distance;
  return distance;
}

TEST(Pipeline, ResultsComeAfterTheirLatencies) {
  const std::string ones =
      "mov r1, #1\nmov r16, #0\nmovxm p0, #0x70000\nmovxm r2, #776\nvbcst.8 x0, r1";
  for (const Arch arch : kArchitectures) {
    EXPECT_EQ(latencyOf(arch, ones, "add r3, r1, #1", "mov r0, r3"), 1);
    EXPECT_EQ(latencyOf(arch, ones, "mul r3, r2, r2", "mov r0, r3"), 2);
    EXPECT_EQ(latencyOf(arch, ones, "lda r3, [p0, #0]", "mov r0, r3"), 7);
  }
  // The bypass reaches `wh` only on AIE2P.
  EXPECT_EQ(latencyOf(Arch::AIE2P, ones, "vmov wh1, wl0", "vextract.32 r0, x1, #15, vaddsign1"), 1);
  const std::string first = "vextract.s32 r0, x1, r16", last = "vextract.s32 r0, x1, r17";
  EXPECT_EQ(latencyOf(Arch::AIE2, ones, "vmov x1, x0", first), 1);
  EXPECT_EQ(latencyOf(Arch::AIE2, ones, "vmov wl1, wl0", first), 1);
  EXPECT_EQ(latencyOf(Arch::AIE2, ones + "\nmov r17, #15", "vmov wh1, wl0", last), 2);

  const std::string sum = idle(9) + "vmov x1, bml1" + idle(2) + first;
  EXPECT_EQ(latencyOf(Arch::AIE2, ones, "vmul cm0, x0, x0, r2", "vmac cm1, cm0, x0, x0, r2" + sum),
            2);
  EXPECT_EQ(latencyOf(Arch::AIE2, ones, "vmul cm0, x0, x0, r2", "vmov bml1, bml0" + sum), 5);
  EXPECT_EQ(latencyOf(Arch::AIE2P, ones, "vmul dm0, x0, x0, r2",
                      "vmac dm1, dm0, x0, x0, r2" + idle(9) + "vmov x1, bmll1" + idle(2) +
                          "vextract.32 r0, x1, #0, vaddsign1"),
            2);
}

TEST(Pipeline, SlotsReadBeforeAnyWrites) {
  for (const Arch arch : kArchitectures)
    EXPECT_EQ(resultOf(arch, "mov r1, #5\nmov r2, #7\nadd r1, r2, #0; mov r2, r1\nsub r0, r1, r2"),
              2U);
}

TEST(Pipeline, WritesLandInTheOrderOfTime) {
  const std::string load = "movxm p0, #0x70000\nlda r0, [p0], #4\n";
  EXPECT_EQ(resultOf(Arch::AIE2, load + "mov r0, #1"), 100U);
  EXPECT_EQ(resultOf(Arch::AIE2,
                     load + "lda r0, [p0], #4\nlda r0, [p0], #4" + idle(5) + "mov r1, r0", "r1"),
            101U);
}

TEST(Pipeline, AByteStoreRewritesItsWord) {
  const auto wordAfter = [](int gap) {
    return resultOf(Arch::AIE2, "movxm p0, #0x70000\nmov r1, #1\nst.s8 r1, [p0, #1]" + idle(gap) +
                                    "st.s8 r1, [p0, #2]" + idle(9) + "lda r0, [p0, #0]");
  };
  EXPECT_EQ(wordAfter(6), 0x010164U);
  EXPECT_EQ(wordAfter(5), 0x010064U);
}

TEST(ControlFlow, FiveDelaySlotsRunAndResultsCrossAJump) {
  for (const Arch arch : kArchitectures) {
    const std::string adds = "\n.rept 9\nadd r0, r0, #1\n.endr\n";
    EXPECT_EQ(resultOf(arch, "j #end" + adds + "end: nop"), 5U);
    EXPECT_EQ(resultOf(arch, "jl #f" + adds + "done\nf: ret lr" + idle(5)), 9U);
    EXPECT_EQ(resultOf(arch, "movxm p0, #0x70000\nlda r1, [p0, #0]\nj #end" + idle(8) +
                                 "end: mov r0, r1"),
              100U);
  }
}

std::string loopOf(int trips, const std::string &body, int gap = 64) {
  return "movxm ls, #first\nmovxm le, #last\nmovxm lc, #" + std::to_string(trips) + idle(gap) +
         body + "\n";
}

TEST(ControlFlow, TheLoopCostsNothing) {
  for (const Arch arch : kArchitectures) {
    MachineRig rig(arch);
    Timeline timeline;
    rig.options.timeline = &timeline;
    rig.load(loopOf(500, "event #0\nfirst: add r0, r0, #1\nlast: add r0, r0, #2") + "event #1");
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.wordOf("r0"), 1500U);
    EXPECT_EQ(timeline.of({kCore}, Activity::Event1).at(0).begin -
                  timeline.of({kCore}, Activity::Event0).at(0).begin,
              1001U);
  }
}

TEST(ControlFlow, WarnsOfLoopsThatADeviceMayGetWrong) {
  EXPECT_THAT(reportOf(Arch::AIE2P, loopOf(2, "first: nop\nlast: nop", 9)),
              HasSubstr("less than 7 lines of 16 bytes"));
  // From address 12 to 112.
  EXPECT_EQ(reportOf(Arch::AIE2P, loopOf(2, "first: nop\nlast: nop", 46)), "");
  EXPECT_THAT(reportOf(Arch::AIE2,
                       "movxm p0, #0x70000\n" + loopOf(2, "first: nop\nlast: st.s8 r0, [p0], #4")),
              HasSubstr("part of a word in a loop's last bundle"));
}

TEST(Ports, AStalledBundleActsOnce) {
  for (const Arch arch : kArchitectures) {
    MachineRig rig(arch);
    rig.fill(kCore, 0, {11, 22});
    // The upper core names the lower one's memory and locks as those of the south.
    rig.load("movxm p0, #0x70000\nmov r1, #-1\nlda r2, [p0], #4; acq #48, r1\nlda r0, [p0], #4");
    rig.load(idle(200) + "movxm p0, #0x40004\nmov r1, #1\nmov r2, #33\nst r2, [p0, #0]\nrel #0, r1",
             kUpperCore);
    EXPECT_EQ(rig.report(), "");
    EXPECT_THAT((Words{rig.wordOf("r2"), rig.wordOf("r0"), rig.wordOf("p0")}),
                ElementsAre(11, 33, 0x70008));
  }
}

TEST(Ports, StreamsAndCascadesJoinCores) {
  for (const Arch arch : kArchitectures) {
    MachineRig rig(arch);
    rig.flow({kUpperCore, kCorePort}, {kCore, kCorePort}, 0);
    rig.load(idle(50) +
                 "mov r1, #7\nmov ms, r1\nmov.tlast ms, r1\nvbcst.32 x0, r1\nnop\nvmov mcd, x0",
             kUpperCore);
    rig.load("mov.nb r3, ss" + idle(7) + "mov r4, srss0\nmov r1, ss\nmov r2, ss" + idle(7) +
             "mov r5, srss0\nvmov x0, scd");
    EXPECT_EQ(rig.report(), "");
    EXPECT_THAT((Words{rig.wordOf("r4"), rig.wordOf("r1"), rig.wordOf("r2"), rig.wordOf("r5")}),
                ElementsAre(0, 7, 7, 3));
    EXPECT_EQ(wordsOf(rig.bytesOf("x0")), Words(16, 7));
  }
}

TEST(Ports, TheProcessorBusReachesRegisters) {
  for (const Arch arch : kArchitectures) {
    MachineRig rig(arch);
    const TileSpec &spec = rig.device.spec(kCore);
    const std::string place = arch == Arch::AIE2 ? "[p0]" : "[p0, #0]";
    rig.write(kCore, spec.processorBus, 1);
    rig.load("movxm p0, #" + std::to_string(0x80000 + spec.lockValue[2]) +
             "\nmov r1, #9\nst.tm r1, " + place + "\nlda.tm r0, " + place);
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.wordOf("r0"), 9U);
  }
}

/// Counts the cycles of one of the core's events.
uint32_t countOf(MachineRig &rig, llvm::StringRef event, const std::string &text) {
  constexpr uint32_t kCounterControl = 0x31500, kCounterValue = 0x31520;
  rig.write(kCore, kCounterControl,
            *eventNumber(rig.device.arch, TileModule::Core, event) * 0x0101);
  rig.load(text);
  EXPECT_EQ(rig.report(), "");
  return rig.peek(kCore, kCounterValue);
}

TEST(Time, TwoLoadsFromOneBankStall) {
  const auto stallsWith = [](const std::string &second) {
    MachineRig rig(Arch::AIE2);
    return countOf(rig, "MEMORY_STALL",
                   "movxm p0, #0x70000\nmovxm p1, #" + second + "\n" +
                       loopOf(100, "first: vlda wl0, [p0], #32; vldb wl1, [p1], #32\nlast: nop"));
  };
  EXPECT_EQ(stallsWith("0x72000"), 100U);
  EXPECT_EQ(stallsWith("0x74000"), 0U);
}

TEST(Time, AChannelTakesACycleInFourOfItsBank) {
  const auto stallsAt = [](const std::string &address) {
    MachineRig rig(Arch::AIE2);
    rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
    rig.start(kMem, kOut0, 0, linear(2000));
    rig.start(kCore, kIn0, 0, linear(2000));
    return countOf(rig, "MEMORY_STALL",
                   "movxm p0, #" + address + "\n" +
                       loopOf(3000, "first:\nlast: vlda wl0, [p0, #0]"));
  };
  EXPECT_NEAR(stallsAt("0x73000"), 500, 25);
  EXPECT_EQ(stallsAt("0x74000"), 0U);
}

TEST(Time, ALockCostsACycle) {
  MachineRig rig(Arch::AIE2P);
  EXPECT_EQ(countOf(rig, "LOCK_STALL", "mov r1, #1\nrel #48, r1" + idle(3) + "acq #48, r1"), 2U);
}

TEST(Time, AddressesRaiseEvents) {
  constexpr uint32_t kPcEvent0 = 0x32020, kValid = 1U << 31;
  for (const auto &[event, cycles] : {std::pair{"PC_1", 1U}, {"PC_RANGE_0_1", 6U}, {"PC_2", 0U}}) {
    MachineRig rig(Arch::AIE2);
    rig.fill(kCore, kPcEvent0, {kValid | 10, kValid | 20});
    EXPECT_EQ(countOf(rig, event, idle(30) + "event #0"), cycles) << event;
  }
}

TEST(Reports, NameTheInstruction) {
  EXPECT_THAT(
      reportOf(Arch::AIE2P, "movxm r0, #0xE8\nvmul dm0, x0, x1, r0"),
      AllOf(
          HasSubstr("executes `vmul dm0, x0, x1, r0`, but the configuration word 0xe8 is no mode"),
          HasSubstr("at address 0x6")));
  EXPECT_THAT(reportOf(Arch::AIE2P, "movxm r0, #6\nvadd dm0, dm1, dm2, r0"),
              HasSubstr("the configuration word 0x6 is no mode"));
  EXPECT_THAT(reportOf(Arch::AIE2, "movxm r0, #4\nvadd cm0, cm1, cm2, r0"),
              HasSubstr("the configuration word 0x4 is a reserved mode"));
  EXPECT_THAT(reportOf(Arch::AIE2P, "movxm r0, #60\nvshuffle x0, x0, x1, r0"),
              HasSubstr("the shuffle mode 60"));
  EXPECT_THAT(reportOf(Arch::AIE2P, "movxm r0, #0xC00\nvshuffle ex0, ex0, ex1, r0"),
              HasSubstr("the shuffle mode 3072"));
  EXPECT_THAT(
      reportOf(Arch::AIE2P, "movxm p0, #0x70000\nmov r30, #31\nvldb.popx.512 x0, [p0, lf0, r24]"),
      HasSubstr("the mask 31"));
  EXPECT_THAT(reportOf(Arch::AIE2, "nop\nst r0, [p0, #0]" + idle(9)),
              AllOf(HasSubstr("writes 4 bytes at address 0x0"), HasSubstr("at address 0x2")));
  EXPECT_THAT(reportOf(Arch::AIE2, "j #0x4000" + idle(5)), HasSubstr("outside its program memory"));
  EXPECT_THAT(reportOf(Arch::AIE2, "mov r0, srfpflags"),
              HasSubstr("whose flags the simulator never sets"));
}

TEST(Reports, AHangNamesTheWaitingInstruction) {
  MachineRig rig(Arch::AIE2);
  rig.load("movxm r1, #-1\nacq #48, r1" + idle(9));
  rig.flow({kCore, kDma0}, {kShim, kDma0}, 0);
  rig.start(kCore, kOut0, 0, linear(1, {{BdField::AcquireEnable, 1}, {BdField::AcquireValue, -1}}));
  rig.buffers = {Words(1)};
  rig.beginSequence();
  rig.startHost(kIn0, 0, 0, linear(1));
  rig.await(kIn0);
  EXPECT_THAT(rig.report(), HasSubstr("at address 0x6"));
}

TEST(Reports, ALoadJustPastMemoryOnlyWarns) {
  MachineRig rig(Arch::AIE2);
  rig.load("movxm p0, #0x80000\nmov r0, #1\nlda r0, [p0, #0]");
  EXPECT_THAT(rig.report(), HasSubstr("gets zeros"));
  EXPECT_TRUE(rig.outcome.done());
  EXPECT_EQ(rig.wordOf("r0"), 0U);
}

TEST(Reports, AReservedModeRunsOnlyWhenAskedFor) {
  const std::string text = "mov r1, #1\nvbcst.8 x0, r1\nmovxm r0, #0xE8\nvups.s32.s8 cm0, wl0, "
                           "s0\nvmac cm1, cm0, x0, x0, r0";
  EXPECT_THAT(reportOf(Arch::AIE2, text), HasSubstr("TESSERA_RESERVED_MODES=run"));
  setenv("TESSERA_RESERVED_MODES", "run", 1);
  EXPECT_EQ(resultOf(Arch::AIE2, text, "cm1"), 1U);
  setenv("TESSERA_RESERVED_MODES", "yes", 1);
  EXPECT_THAT(reportOf(Arch::AIE2, text), HasSubstr("must be 'stop' or 'run'"));
  unsetenv("TESSERA_RESERVED_MODES");
}

// Bytes alone rarely make two bundles in a row, so most programs are made of random bundles. Each
// pointer starts in memory, lest the first access end the run.
TEST(RandomCode, GivesAFaultOrAResult) {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    MachineRig rig(kArchitectures[round % 2]);
    std::string pointers;
    for (const char *name : {"sp", "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7"})
      pointers += std::string("movxm ") + name + ", #0x74000\n";
    Bytes text = cantFail(code::assemble(&rig.set, pointers)).text;
    while (text.size() < 512) {
      Bytes next(code::kMaxBundleBytes);
      std::ranges::generate(next, std::ref(random));
      if (const auto bundle = code::decode(rig.set, next); bundle || round < 10)
        llvm::append_range(text,
                           llvm::ArrayRef(next).take_front(bundle ? bundle->bytes() : next.size()));
    }
    if (round % 4 >= 2)
      rig.options.machineLoader = machineLoader(/*hotAfter=*/0);
    rig.options.settleCycles = 5000;
    rig.loadBytes(text);
    const std::string report = rig.report();
    EXPECT_TRUE(rig.outcome.done() || report.find("(at address 0x") != std::string::npos) << report;
  }
}

} // namespace
} // namespace tessera::machine::rig
