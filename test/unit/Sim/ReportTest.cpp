#include "Rig.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using enum BdField;
using testing::HasSubstr;
using testing::Not;
using Kind = NamedPart::Kind;

SourcePlace line(int number) { return {"a.mlir", number, 3}; }

/// Sends `sent` words through objects of 64, and awaits 128.
void sendAndAwait(Rig &rig, int sent) {
  rig.roundTrip(64, 10);
  rig.buffers.assign(2, Words(128));
  rig.beginSequence();
  rig.startHost(kOut0, 0, 0, linear(sent));
  rig.startHost(kIn0, 1, 1, linear(128));
  rig.await(kIn0);
}

TEST(Report, LeadsFromTheSequenceToTheStarvedEnd) {
  Rig rig;
  sendAndAwait(rig, 96);
  rig.image.names.parts = {{Kind::MM2S, kShim, 0, "samples", line(4)},
                           {Kind::S2MM, kMem, 0, "samples", line(4)},
                           {Kind::S2MM, kShim, 0, "results", line(5)},
                           {Kind::Lock, kCore, 1, "full", line(6)},
                           {Kind::Core, kCore, 0, "", line(7)}};
  rig.launch.names.instructions = {line(20), line(20), line(20), line(21),
                                   line(21), line(21), line(22)};
  std::string report = rig.report();
  EXPECT_EQ(rig.outcome.status, Outcome::Status::Hang);
  EXPECT_THAT(report,
              testing::StartsWith("a.mlir:22:3: error: the run hangs: the sequence waits for a "
                                  "completion token from S2MM 0 of tile (0, 0) (`results`)\n"
                                  "a.mlir:20:3: note: MM2S 0 of tile (0, 0) (`samples`) has no "
                                  "task left, after sending 96 words in 1 task\n"));
  EXPECT_THAT(report, HasSubstr("a.mlir:4:3: note: S2MM 0 of tile (0, 1) (`samples`) has received "
                                "32 of 64 words"));
  EXPECT_THAT(report, HasSubstr("a.mlir:7:3: note: core (0, 2) waits for lock `full` of tile (0, "
                                "2) to be at least 1, and it is 0"));
}

TEST(Report, NamesACycleOfWaits) {
  Rig rig;
  rig.flow({kCore, kDma0}, {kShim, kDma0}, 0);
  rig.ring(kCore, kOut0, 0, 1, linear(4), 0, 1);
  rig.program(kCore, scripted({Script::acquire(1), Script::release(0)}));
  rig.buffers = {Words(4)};
  rig.beginSequence();
  rig.startHost(kIn0, 0, 0, linear(4));
  rig.await(kIn0);
  EXPECT_THAT(rig.report(), HasSubstr("in a cycle: MM2S 0 of tile (0, 2), core (0, 2)\n"));
}

TEST(Report, UnrelatedRingDoesNotDelayIt) {
  for (bool polls : {false, true}) {
    Rig rig;
    constexpr TileCoord kElsewhere{1, 5};
    rig.flow({kElsewhere, kDma0}, {kElsewhere, kDma0}, 0);
    rig.start(kElsewhere, kOut0, 0, linear(64, {{UseNext, 1}}));
    rig.start(kElsewhere, kIn0, 1, linear(64, {{UseNext, 1}, {NextBd, 1}}));
    sendAndAwait(rig, 96);
    if (polls)
      rig.stream.instructions.back() =
          MaskPoll{rig.device.spec(kShim).statusOffset(kIn0), 0, 0x0078003C};
    std::string report = rig.report();
    EXPECT_THAT(report, HasSubstr("has no task left, after sending 96 words"));
    EXPECT_THAT(report, Not(HasSubstr("still run")));
    EXPECT_LT(rig.simulator->statistics().steps, rig.options.stallSteps / 50);
  }
}

TEST(Report, NamesFollowAProgramThatWritesLoad) {
  Rig rig, other;
  other.fill(kCore, other.device.spec(kCore).programOffset, standInImage(8));
  other.write(kCore, other.device.spec(kCore).coreControl, 1);
  other.image.names.parts = {{Kind::Lock, kCore, 2, "turn", line(6)}};
  EXPECT_EQ(rig.report(), "");
  rig.simulator->addImage(2, other.image);
  rig.simulator->addProgram(8, scripted({Script::release(2, 32)}, 2));
  EXPECT_THAT(rig.simulator->configure(other.image.configuration).report,
              testing::ElementsAre(testing::Field(&Finding::message, HasSubstr("lock `turn`"))));
}

TEST(Report, SpinningCoreMeetsTheLimit) {
  Rig rig;
  rig.options.stallCycles = 1'000'000;
  sendAndAwait(rig, 128);
  rig.image.cores[kCore] = scripted({Script::work(1000)}, kForever);
  std::string report = rig.report();
  EXPECT_THAT(report, HasSubstr("has advanced in 1000000 cycles"));
  EXPECT_THAT(report, HasSubstr("core (0, 2) is still running"));
}

TEST(Report, EndsWithAFixAndLeavesOutWhatIsIdle) {
  Rig rig;
  rig.program(kUpperCore, scripted({Script::acquire(5)}));
  sendAndAwait(rig, 96);
  rig.image.names.parts = {{Kind::MM2S, kShim, 0, "samples", line(4)}};
  std::string report = rig.report();
  EXPECT_THAT(report, testing::EndsWith("\nfix: send more through `samples` before this wait, or "
                                        "wait for less\n"));
  EXPECT_THAT(report, Not(HasSubstr("core (0, 3)")));
}

TEST(Report, PollingATimerIsNoHang) {
  constexpr uint32_t kShimTimer = 0x340F8, kBit = 1 << 20;
  Rig rig;
  rig.stream.instructions = {MaskPoll{kShimTimer, kBit, kBit}};
  EXPECT_EQ(rig.report(), "");
  EXPECT_GT(rig.outcome.cycles, kBit / 2);
}

TEST(Schedule, SeedChangesTimingButNotData) {
  auto runWith = [](std::optional<uint32_t> seed) {
    Rig rig;
    rig.options.scheduleSeed = seed;
    sendAndAwait(rig, 128);
    rig.buffers[0] = countFrom(1, 128);
    EXPECT_EQ(rig.report(), "");
    return std::pair(rig.buffers[1], rig.outcome.cycles);
  };
  std::set<Cycle> times;
  for (uint32_t seed = 0; seed < 8; ++seed) {
    EXPECT_EQ(runWith(seed).first, runWith({}).first);
    EXPECT_EQ(runWith(seed).second, runWith(seed).second);
    times.insert(runWith(seed).second);
  }
  EXPECT_GT(times.size(), 1U);
}

TEST(Report, SaysWhyNoTokenComes) {
  auto reportFor = [](TileCoord tile, bool token, uint32_t controllerId) {
    Rig rig;
    rig.setBd(tile, 0, linear(0));
    rig.write(tile, rig.device.spec(tile).controlOffset(kIn0), controllerId << 8);
    rig.beginSequence();
    rig.push(tile, kIn0, 0, 1, token);
    rig.await(kIn0, tile);
    return rig.report();
  };
  EXPECT_EQ(reportFor(kShim, true, 0), "");
  EXPECT_THAT(reportFor(kShim, false, 0), HasSubstr("no task there will send one"));
  EXPECT_THAT(reportFor(kShim, true, 9), HasSubstr("a packet with id 9 has no route"));
  EXPECT_THAT(reportFor(kCore, true, 0), HasSubstr("was sent but has no route"));
}

TEST(Report, WarnsOfAPacketThatNoRuleMatches) {
  Rig rig;
  rig.packetFlow({kCore, kDma0}, {kMem, kDma0}, 0, {3});
  rig.start(kCore, kOut0, 0, linear(2, {{PacketEnable, 1}, {PacketId, 4}}));
  EXPECT_THAT(rig.report(), HasSubstr("warning: a packet with id 4 has no route at input DMA : 0 "
                                      "of the switch of tile (0, 2): no rule matches it"));
  EXPECT_TRUE(rig.outcome.done());
}

TEST(Report, DescriptorOfAWaitingTaskMayBeEditedButNotReused) {
  for (bool reuses : {false, true}) {
    Rig rig;
    rig.fill(kCore, 0, {1, 2, 3});
    rig.flow({kCore, kDma0}, {kMem, kDma0}, 0);
    rig.start(kMem, kIn0, 0, linear(2));
    rig.beginSequence();
    rig.start(kCore, kOut0, 0, linear(1, {{AcquireEnable, 1}, {AcquireValue, -1}}));
    rig.start(kCore, kOut0, 7, linear(1, {{Address, 1}}));
    rig.setBd(kCore, 7, linear(1, {{Address, 2}}));
    if (reuses)
      rig.push(kCore, kOut0, 7);
    rig.setLock(kCore, 0, 1);
    EXPECT_THAT(rig.report(), HasSubstr(reuses ? "error: descriptor 7 is rewritten for a new task"
                                               : "warning: descriptor 7 was rewritten"));
    EXPECT_EQ(rig.memory(kMem, 0, 2), (reuses ? Words{0, 0} : Words{1, 3}));
  }
}

TEST(Report, InvalidDescriptorStopsItsChannel) {
  Rig rig;
  rig.beginSequence();
  rig.push(kMem, kIn0, 2);
  rig.push(kMem, kIn1, 2);
  std::string report = rig.report();
  EXPECT_THAT(report, HasSubstr("S2MM 0 of tile (0, 1) has stopped: descriptor 2 is not marked"));
  EXPECT_THAT(report, HasSubstr("descriptor 2 is not among its own, 24 to 47"));
  EXPECT_EQ(rig.peek(kMem, rig.device.spec(kMem).statusOffset(kIn0)) >> 8 & 0xF, 8U);
}

TEST(Report, AccessOutsideAHostBufferIsAFault) {
  Rig rig;
  sendAndAwait(rig, 128);
  rig.buffers[1].resize(100);
  EXPECT_THAT(rig.report(), HasSubstr("descriptor 1 of S2MM 0 of tile (0, 0) writes byte 400 of "
                                      "argument 1, outside its 400 bytes"));
  EXPECT_EQ(rig.outcome.status, Outcome::Status::Fault);
  EXPECT_EQ(rig.run().status, Outcome::Status::Fault);
}

TEST(Report, LockOverflowIsAFault) {
  Rig rig;
  rig.program(kCore, scripted({Script::release(2, 32)}, 2));
  EXPECT_THAT(rig.report(), HasSubstr("error: lock 2 of tile (0, 2) overflows: core (0, 2) "
                                      "releases it by 32 while it holds 32"));
}

TEST(Report, InstructionsThatMissTheDeviceAreFaults) {
  auto reportFor = [](Instruction instruction) {
    Rig rig;
    rig.stream.instructions = {std::move(instruction)};
    return rig.report();
  };
  EXPECT_THAT(reportFor(Write{7U << 25}), HasSubstr("is in tile (7, 0), but npu2_2col has 2 col"));
  EXPECT_THAT(reportFor(MaskPoll{2}), HasSubstr("not a multiple of 4"));
  EXPECT_THAT(reportFor(Sync{kShim, {DmaDirection::S2MM, 2}}), HasSubstr("does not have"));
  EXPECT_THAT(reportFor(LoadPdi{9}), HasSubstr("PDI 9, which was not supplied"));
  EXPECT_THAT(reportFor(UpdateRegister{}), HasSubstr("the scratchpad has 0 words"));
  EXPECT_THAT(reportFor(MaskPoll{0x14000, 1, 1}), HasSubstr("polls register 0x14000"));
}

TEST(Report, OnlyAnInstructionThatMayAffectTheArrayIsSaidToBeSkipped) {
  Rig rig;
  rig.stream.instructions = {OpaqueInstruction{{0x83, 12, 1}}, OpaqueInstruction{{0x84, 8}}};
  EXPECT_THAT(rig.report(), HasSubstr("opcode 0x84 is skipped"));
  EXPECT_EQ(rig.outcome.warnings.size(), 1U);
}

TEST(Report, OtherArchitecturesAreRefused) {
  EXPECT_THAT(llvm::toString(Simulator::create(*Device::named("xcvc1902")).takeError()),
              HasSubstr("models AIE2 and AIE2P"));
}

TEST(Names, FindABufferByAnyAddressInside) {
  DesignNames names{{{Kind::Buffer, kCore, 1024, "x", line(3), 16}}};
  EXPECT_NE(names.find(Kind::Buffer, kCore, 1039), nullptr);
  EXPECT_EQ(names.find(Kind::Buffer, kCore, 1040), nullptr);
}

} // namespace
} // namespace tessera::sim::rig
