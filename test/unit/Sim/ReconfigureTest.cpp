// The delta solver, checked against the simulator's own reset.

#include "Rig.h"

#include "tessera/Registers/Reconfigure.h"

#include "gmock/gmock.h"

#include <random>

namespace tessera::sim::rig {
namespace {

using testing::HasSubstr;

/// Passes `objects` objects from host buffer 0 to 1, in an order that the seed decides.
void buildRoundTrip(Rig &rig, std::mt19937 &random) {
  int words = 4 << random() % 2;
  int objects = 1 + static_cast<int>(random() % 5);
  if (random() % 2)
    rig.roundTrip(words, 10);
  else
    rig.roundTrip(words, 10, {{BdField::IterationWrap, 2}, {BdField::IterationStep, 63}});
  rig.write(kCore, rig.device.spec(kCore).cascadeControl, random() % 4);
  rig.fill(kUpperCore, 0x100, countFrom(random(), 3));
  rig.beginSequence();
  rig.buffers = {countFrom(random(), size_t(words) * objects), Words(size_t(words) * objects)};
  rig.startHost(kIn0, static_cast<int>(random() % 8), 1, linear(int64_t{words} * objects));
  rig.startHost(kOut0, 8 + static_cast<int>(random() % 8), 0, linear(int64_t{words} * objects));
  rig.await(kOut0);
  rig.await(kIn0);
}

RunEffects effectsOf(const Rig &rig) {
  RunEffects effects{.instructions = rig.stream.instructions};
  for (TileCoord tile : {kMem, kCore})
    for (int lock = 0; lock < 4; ++lock)
      effects.locks.push_back(rig.device.address(tile, rig.device.spec(tile).lockValue[lock]));
  return effects;
}

/// A queue register shows its last push, which is history and not state.
std::map<uint32_t, uint32_t> stateOf(const Rig &rig) {
  std::map<uint32_t, uint32_t> registers = rig.simulator->registers();
  for (TileCoord tile : {kShim, kMem, kCore})
    for (DmaChannel channel : {kIn0, kIn1, kOut0, kOut1})
      registers.erase(rig.device.address(tile, rig.device.spec(tile).queueOffset(channel)));
  return registers;
}

TEST(Reconfigure, DeltaEqualsResetAndFullConfiguration) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 20; ++trial) {
    Rig first, second;
    buildRoundTrip(first, random);
    buildRoundTrip(second, random);
    ASSERT_EQ(first.report(), "");
    Configuration delta = llvm::cantFail(reconfigure(first.device, first.image.configuration,
                                                     effectsOf(first), second.image.configuration));
    ASSERT_TRUE(first.simulator->configure(delta).done());
    first.stream = second.stream;
    first.buffers = second.buffers;
    ASSERT_EQ(first.report(), "");
    ASSERT_EQ(second.report(), "");
    EXPECT_EQ(first.buffers, second.buffers) << "trial " << trial;
    EXPECT_EQ(stateOf(first), stateOf(second)) << "trial " << trial;
    EXPECT_EQ(first.memory(kUpperCore, 0x40, 3), second.memory(kUpperCore, 0x40, 3));
  }
}

TEST(Reconfigure, TeardownLeavesResetValues) {
  std::mt19937 random(6);
  Rig rig;
  buildRoundTrip(rig, random);
  ASSERT_EQ(rig.report(), "");
  ASSERT_TRUE(
      rig.simulator->configure(tearDown(rig.device, rig.image.configuration, effectsOf(rig)))
          .done());
  uint32_t coreControl = rig.device.address(kCore, rig.device.spec(kCore).coreControl);
  EXPECT_THAT(stateOf(rig), testing::ElementsAre(std::pair(coreControl, 2U)));
}

TEST(Reconfigure, WritesOnlyTheProgramThatDiffers) {
  auto withPrograms = [](uint32_t upper) {
    Rig rig;
    rig.fill(kCore, rig.device.spec(kCore).programOffset, countFrom(1, 100));
    rig.fill(kUpperCore, rig.device.spec(kCore).programOffset, countFrom(upper, 100));
    return rig.image.configuration;
  };
  const Device &device = Rig().device;
  uint32_t offset = device.spec(kCore).programOffset;
  EXPECT_EQ(llvm::cantFail(reconfigure(device, withPrograms(1), {}, withPrograms(2))),
            (Configuration{Write{device.address(kCore, offset), 1},
                           BlockWrite{device.address(kUpperCore, offset), countFrom(2, 100)}}));
}

TEST(Reconfigure, RefusesWhatItCannotProve) {
  auto refusal = [](const std::function<void(Rig &)> &build) {
    Rig rig;
    build(rig);
    return toString(
        reconfigure(rig.device, rig.image.configuration, effectsOf(rig), {}).takeError());
  };
  EXPECT_THAT(refusal([](Rig &rig) { rig.start(kMem, kOut0, 0, linear(4)); }),
              HasSubstr("sends without waiting"));
  EXPECT_THAT(refusal([](Rig &rig) { rig.start(kShim, kIn0, 0, linear(4)); }),
              HasSubstr("cannot be reset"));
  EXPECT_THAT(refusal([](Rig &rig) { rig.write(kCore, rig.device.spec(kCore).processorBus, 1); }),
              HasSubstr("only a reset"));
  EXPECT_THAT(refusal([](Rig &rig) { rig.packetFlow({kShim, kDma0}, {kMem, kControl}, 0, {1}); }),
              HasSubstr("control packets reach tile (0, 1)"));
  EXPECT_THAT(refusal([](Rig &rig) {
                rig.beginSequence();
                rig.startHost(kOut0, 0, 0, linear(4));
              }),
              HasSubstr("never awaited"));
}

TEST(Reconfigure, SanitizerForgetsTheCountsOfLocksThatALoadClears) {
  constexpr int kSouthLocks = 0;
  const auto touch = [](bool writes) {
    return [=](CoreServices &core) { return core.access({kCore, 0, 4, writes}); };
  };
  Rig first, second;
  first.options.sanitize = true;
  first.setLock(kCore, 0, 1);
  ASSERT_EQ(first.report(), "");

  second.image.names.parts.push_back(
      {.kind = NamedPart::Kind::Buffer, .tile = kCore, .name = "shared", .bytes = 4});
  second.program(kCore,
                 scripted({Script::work(10), Script::release(1), touch(true), Script::release(0)}));
  second.program(
      kUpperCore,
      scripted({[](CoreServices &core) { return core.acquire(kSouthLocks, -1); }, touch(false)}));
  first.simulator->addImage(2, second.image);
  const Outcome outcome = first.simulator->load(2);
  EXPECT_TRUE(outcome.done());
  EXPECT_TRUE(outcome.warnings.empty());
  EXPECT_EQ(first.peek(kUpperCore, 0x32004), 0x100001U);
}

} // namespace
} // namespace tessera::sim::rig
