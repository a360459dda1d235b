#include "ToyCore.h"
#include "tessera/Device/Events.h"
#include "tessera/Device/Registers.h"

#include <gmock/gmock.h>

namespace tessera::sim::toy {
namespace {
using namespace rig;
using testing::ElementsAre;
using testing::HasSubstr;

uint32_t numberOf(llvm::StringRef event) {
  return *eventNumber(Arch::AIE2P, TileModule::Core, event);
}
uint32_t viewOf(const Rig &rig, llvm::StringRef name, uint32_t word = 0) {
  const Register *view = registerNamed(rig.device.arch, TileModule::Core, name);
  return rig.peek(kCore, view->offset + word * kWordBytes);
}
uint32_t lockOf(const Rig &rig, int id) {
  return rig.peek(kCore, rig.device.spec(kCore).lockValue[id]);
}

TEST(MachineCore, ProgramMemoryChoosesTheKindOfCore) {
  Rig rig;
  start(rig, kCore, {op(Add, 7), op(Store, kOwn), op(Done)});
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 0, 1), ElementsAre(7));

  rig.simulator->addProgram(9, scripted({Script::release(2)}));
  rig.beginSequence();
  rig.write(kCore, rig.device.spec(kCore).coreControl, 2);
  start(rig, kCore, standInImage(9));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(lockOf(rig, 2), 1U);
}

TEST(MachineCore, WithoutALoaderMachineCodeGetsAWarning) {
  Rig rig;
  rig.beginSequence();
  start(rig, kCore, {op(Done)});
  rig.options.machineLoader = nullptr;
  EXPECT_THAT(rig.report(), HasSubstr("its program is machine code"));
}

TEST(MachineCore, FetchSeesLaterWritesToProgramMemory) {
  Rig rig;
  MachineServices *services = nullptr;
  start(rig, kCore, {op(Acquire, 0), op(Add, 1), op(Store, kOwn), op(Done)});
  rig.options.machineLoader = [&, load = rig.options.machineLoader](MachineServices &array) {
    services = &array;
    return load(array);
  };
  EXPECT_EQ(rig.report(), "");
  const uint64_t version = services->programVersion();
  const TileSpec &spec = rig.device.spec(kCore);
  EXPECT_EQ(services->fetch(spec.programBytes - 2).size(), 2U);
  EXPECT_TRUE(services->fetch(spec.programBytes + 2).empty());

  rig.beginSequence();
  rig.write(kCore, spec.programOffset + 4, op(Add, 5));
  rig.setLock(kCore, 0, 1);
  EXPECT_EQ(rig.report(), "");
  EXPECT_NE(services->programVersion(), version);
  EXPECT_THAT(rig.memory(kCore, 0, 1), ElementsAre(5));
}

TEST(MachineCore, ABundleCommitsWholeOrStalls) {
  Rig rig;
  rig.setLock(kCore, 0, 1);
  rig.fill(kMem, 0, {42});
  rig.flow({kMem, kDma0}, {kCore, kCorePort}, 0);
  start(rig, kCore,
        {op(Add, 3), op(Acquire, 0) | kJoined, op(Release, 1) | kJoined, op(Store, kOwn) | kJoined,
         op(Get), op(Store, kOwn + 4), op(Done)});
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT((Words{lockOf(rig, 0), lockOf(rig, 1)}), ElementsAre(1, 0));
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(0, 0));
  EXPECT_EQ(viewOf(rig, "core_status"), 0x401U);

  rig.beginSequence();
  rig.start(kMem, kOut0, 0, linear(1));
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT((Words{lockOf(rig, 0), lockOf(rig, 1)}), ElementsAre(0, 1));
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(3, 42));
}

TEST(MachineCore, LoadsOfABundleComeBeforeItsStores) {
  Rig rig;
  rig.fill(kCore, 0, {8});
  start(rig, kCore,
        {op(Add, 3), op(Store, kOwn) | kJoined, op(Load, kOwn), op(Store, kOwn + 4), op(Done)});
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(3, 8));
}

TEST(MachineCore, AQueryDoesNotStall) {
  Rig rig;
  rig.fill(kMem, 0, {42});
  rig.flow({kMem, kDma0}, {kCore, kCorePort}, 0);
  start(rig, kCore,
        {op(Add, 3), op(TryGet), op(Store, kOwn), op(Acquire, 0), op(TryGet), op(Store, kOwn + 4),
         op(Done)});
  rig.beginSequence();
  rig.start(kMem, kOut0, 0, linear(1));
  rig.setLock(kCore, 0, 1);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(3, 42));
}

TEST(MachineCore, PassesWordsThroughCascadeAndStream) {
  Rig rig;
  start(rig, kUpperCore, {op(Add, 1) | kJoined, op(PutCascade) | kJoined, op(Jump, 0)});
  start(rig, kCore, {op(GetCascade), op(Put) | kJoined, op(Jump, 0)});
  rig.flow({kCore, kCorePort}, {kMem, kDma0}, 0);
  rig.start(kMem, kIn0, 0, linear(50));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kMem, 0, 50), countFrom(0, 50));
}

TEST(MachineCore, StopsAtOnceWhenItDisablesItself) {
  Rig rig;
  const TileSpec &spec = rig.device.spec(kCore);
  rig.write(kCore, spec.processorBus, 1);
  rig.setLock(kCore, 5, 16);
  start(rig, kCore,
        {op(ReadBus, spec.lockValue[5]), op(Store, kOwn), op(WriteBus, spec.coreControl),
         op(Store, kOwn + 4), op(Done)});
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 0, 2), ElementsAre(16, 0));
}

TEST(MachineCore, TheHostSeesItsRegisters) {
  for (const char *device : {"npu1_1col", "npu2_2col"}) {
    Rig rig(device);
    start(rig, kCore, {op(Add, 3), op(Add, 4), op(Acquire, 0), op(Done)});
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(viewOf(rig, "core_pc"), 8U);
    EXPECT_EQ(viewOf(rig, "core_r0"), 7U);
    EXPECT_EQ(viewOf(rig, "core_wl1_part2", 1), 15U);

    const std::vector<CoreRegister> registers = rig.simulator->coreRegisters(kCore);
    ASSERT_EQ(registers.size(), 2U);
    EXPECT_EQ(registers[0].name, "r0");
    registers[0].bytes[0] = 9;
    EXPECT_EQ(viewOf(rig, "core_r0"), 9U);
    EXPECT_TRUE(rig.simulator->coreRegisters(kMem).empty());
  }
}

TEST(MachineCore, ReportsGiveTheAddress) {
  const auto reportOf = [](Words code) {
    Rig rig;
    rig.flow({kCore, kCorePort}, {kShim, kDma0}, 0);
    rig.buffers = {Words(1)};
    start(rig, kCore, std::move(code));
    rig.beginSequence();
    rig.startHost(kIn0, 0, 0, linear(1));
    rig.await(kIn0);
    return rig.report();
  };
  EXPECT_THAT(reportOf({0x7F000000}), HasSubstr("which is no instruction (at address 0x0)"));
  EXPECT_THAT(reportOf({op(Add), op(Store, kOwn + 0xFFFE)}),
              testing::ContainsRegex("writes 4 bytes at address 0x7fffe, outside the memory.*"
                                     "at address 0x4, in `body`"));
  EXPECT_THAT(reportOf({op(Release, 99)}), HasSubstr("names no lock in its reach"));
  EXPECT_THAT(reportOf({op(Add), op(Add), op(Acquire, 0), op(Put)}),
              testing::ContainsRegex("core .0, 2. .at address 0x8, in `body`. waits"));
}

TEST(MachineCore, RaisesEveryInstructionEvent) {
  const std::pair<const char *, CoreEvent> events[] = {
      {"INSTR_EVENT_0", CoreEvent::Event0}, {"INSTR_EVENT_1", CoreEvent::Event1},
      {"INSTR_CALL", CoreEvent::Call},      {"INSTR_RETURN", CoreEvent::Return},
      {"INSTR_VECTOR", CoreEvent::Vector},  {"INSTR_LOAD", CoreEvent::Load},
      {"INSTR_STORE", CoreEvent::Store}};
  for (const auto &[name, event] : events) {
    Rig rig;
    rig.write(kCore, 0x31500, numberOf(name) * 0x0101);
    const uint32_t others = 0x7F & ~bitOf(event);
    start(rig, kCore,
          {op(Raise, bitOf(event)), op(Raise, others), op(Raise, bitOf(event)), op(Done)});
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(rig.peek(kCore, 0x31520), 2U) << name;
  }
}

// The core runs all of this ahead of the array, which must still see each address at its cycle.
TEST(MachineCore, EventPcTraceGivesEachEventItsAddress) {
  Rig rig;
  rig.packetFlow({kCore, {Bundle::Trace, 0}}, {kMem, kDma0}, 1, {4, 0, true});
  rig.start(kMem, kIn0, 0, linear(8));
  const uint32_t load = op(Raise, bitOf(CoreEvent::Load));
  start(rig, kCore,
        {op(Acquire, 0), load, load, op(Jump, 20), load, op(Raise, bitOf(CoreEvent::Call)),
         op(Raise, bitOf(CoreEvent::Event1)), op(Done)});
  rig.beginSequence();
  rig.write(kCore, 0x340E0, numberOf("INSTR_LOAD") | numberOf("INSTR_CALL") << 8);
  rig.fill(kCore, 0x340D0,
           {1 | numberOf("USER_EVENT_0") << 16 | numberOf("INSTR_EVENT_1") << 24, 4});
  rig.write(kCore, 0x34008, numberOf("USER_EVENT_0"));
  rig.setLock(kCore, 0, 1);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kMem, 3, 4), ElementsAre(0xC4040004, 0xC4040008, 0xC4080014, 0xFEFEFEFE));
}

} // namespace
} // namespace tessera::sim::toy
