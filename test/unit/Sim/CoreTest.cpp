#include "Rig.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

uint32_t lockValue(const Rig &rig, TileCoord tile, int id) {
  return rig.peek(tile, rig.device.spec(tile).lockValue[id]);
}

bool countIf(bool succeeded, uint32_t &count) {
  count += succeeded;
  return succeeded;
}

TEST(Core, SharesMemoryAndLocksWithANeighbour) {
  Rig rig;
  constexpr int kSouthLocks = 0;
  rig.program(kCore, scripted({Script::work(500),
                               [](CoreServices &core) { return core.memory(kCore)[8] = 42, true; },
                               Script::release(3)}));
  rig.program(kUpperCore,
              scripted({[](CoreServices &core) { return core.acquire(kSouthLocks + 3, -1); },
                        [](CoreServices &core) {
                          return core.memory(kUpperCore)[0] = core.memory(kCore)[8], true;
                        }}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kUpperCore, 0, 1), ElementsAre(42));
  EXPECT_EQ(rig.peek(kUpperCore, 0x32004), 0x100001U);
}

TEST(Core, EqualityAcquireWaitsAndTakesNothing) {
  Rig rig;
  rig.setLock(kCore, 0, 3);
  rig.program(kCore, scripted({[](CoreServices &core) { return core.acquire(kOwnLocks, 2); },
                               Script::release(1)}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kCore, 0x32004), 0x201U);
  rig.beginSequence();
  // A read of the request window takes one from lock 0.
  rig.emit(MaskPoll{rig.device.address(kCore, 0x40000 | 1 << 9 | 0x7F << 2), 1, 1});
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(lockValue(rig, kCore, 0), 2U);
  EXPECT_EQ(lockValue(rig, kCore, 1), 1U);
}

TEST(Core, CascadeBuffersFourWordsAndKeepsTheirOrder) {
  Rig rig;
  constexpr TileCoord kEast{1, 2};
  uint32_t sent = 0;
  Words received;
  rig.write(kCore, rig.device.spec(kCore).cascadeControl, 2);
  rig.write(kEast, rig.device.spec(kEast).cascadeControl, 1);
  rig.program(
      kCore,
      scripted({[&](CoreServices &core) { return countIf(core.putCascade({sent}), sent); }}, 6));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(sent, 4U);

  rig.simulator->addProgram(77, scripted({[&](CoreServices &core) {
                                           CascadeWord word;
                                           return core.getCascade(word) &&
                                                  (received.push_back(word[0]), true);
                                         }},
                                         6));
  rig.beginSequence();
  rig.fill(kEast, rig.device.spec(kEast).programOffset, standInImage(77));
  rig.write(kEast, rig.device.spec(kEast).coreControl, 1);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(received, countFrom(0, 6));
}

TEST(Core, WritesItsStreamPort) {
  Rig rig;
  uint32_t next = 0;
  rig.flow({kCore, kCorePort}, {kMem, kDma0}, 0);
  rig.program(
      kCore,
      scripted({[&](CoreServices &core) { return countIf(core.putStream({next}), next); }}, 90));
  rig.beginSequence();
  rig.start(kMem, kIn0, 0, linear(90));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kMem, 0, 90), countFrom(0, 90));
}

TEST(Core, ProcessorBusStallsUntilEnabled) {
  Rig rig;
  const TileSpec &spec = rig.device.spec(kCore);
  uint32_t value = 0;
  rig.setLock(kCore, 5, 17);
  rig.program(
      kCore,
      scripted({[&](CoreServices &core) { return core.readRegister(spec.lockValue[5], value); },
                [&](CoreServices &core) { return core.writeRegister(spec.lockValue[6], value); }}));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(value, 0U);
  rig.beginSequence();
  rig.write(kCore, spec.processorBus, 1);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(lockValue(rig, kCore, 6), 17U);
}

TEST(Core, ResetRestartsWithoutLoadingAgain) {
  Rig rig;
  int loads = 0;
  rig.program(kCore, [&](CoreServices &core) {
    ++loads;
    return scripted({Script::release(0)})(core);
  });
  rig.beginSequence();
  uint32_t control = rig.device.address(kCore, rig.device.spec(kCore).coreControl);
  rig.emit(MaskWrite{control, 2, 2});
  rig.emit(MaskWrite{control, 0, 2});
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(lockValue(rig, kCore, 0), 2U);
  EXPECT_EQ(loads, 1);
}

TEST(Core, AnotherImageResetsAllButMemory) {
  Rig first, second;
  first.fill(kCore, 0, {123});
  first.program(kCore, scripted({Script::release(0)}));
  second.program(kCore, scripted({Script::release(1)}));
  first.beginSequence();
  first.emit(LoadPdi{1});
  EXPECT_EQ(first.report(), "");
  EXPECT_EQ(lockValue(first, kCore, 0), 1U);

  first.simulator->addImage(2, second.image);
  first.emit(LoadPdi{2});
  EXPECT_EQ(first.report(), "");
  EXPECT_EQ(second.report(), "");
  EXPECT_EQ(lockValue(first, kCore, 1), 1U);
  EXPECT_EQ(first.simulator->registers(), second.simulator->registers());
  EXPECT_THAT(first.memory(kCore, 0, 1), ElementsAre(123));
}

TEST(Core, UnknownStandInIsAFault) {
  Rig rig;
  rig.fill(kCore, rig.device.spec(kCore).programOffset, standInImage(5));
  rig.program(kCore, scripted({Script::work(1)}));
  EXPECT_THAT(rig.report(), HasSubstr("core (0, 2) holds the stand-in for a program that was not"));
  EXPECT_EQ(rig.outcome.status, Outcome::Status::Fault);
}

} // namespace
} // namespace tessera::sim::rig
