#include "Rig.h"

#include <gmock/gmock.h>

#include <random>
#include <thread>

namespace tessera::sim::rig {
namespace {
using testing::HasSubstr;

constexpr int kPausedObjectWords = 64, kPausedWords = 12 * kPausedObjectWords;

/// A round trip whose sequence has a token wait and a poll, and whose timeline is kept.
struct PausedTrip : Rig {
  explicit PausedTrip(std::optional<uint32_t> seed = std::nullopt, int wordsSent = kPausedWords) {
    options.timeline = &timeline;
    options.scheduleSeed = seed;
    roundTrip(kPausedObjectWords, 300);
    buffers = {countFrom(1, kPausedWords), Words(kPausedWords)};
    beginSequence();
    startHost(kIn0, 1, 1, linear(kPausedWords));
    startHost(kOut0, 0, 0, linear(wordsSent));
    emit(MaskPoll{device.address(kShim, device.spec(kShim).statusOffset(kOut0)), 0,
                  fields::channel_status::kBusy.mask()});
    await(kIn0);
  }
  uint32_t lockAddress(int id) const {
    return device.address(kCore, device.spec(kCore).lockValue[id]);
  }

  Timeline timeline;
};

void expectSameRun(const PausedTrip &one, const PausedTrip &other) {
  EXPECT_EQ(one.outcome.status, other.outcome.status);
  EXPECT_EQ(one.outcome.cycles, other.outcome.cycles);
  EXPECT_EQ(one.outcome.report, other.outcome.report);
  EXPECT_EQ(one.outcome.warnings, other.outcome.warnings);
  EXPECT_EQ(one.buffers, other.buffers);
  EXPECT_EQ(one.timeline.intervals, other.timeline.intervals);
  EXPECT_EQ(one.simulator->registers(), other.simulator->registers());
}

TEST(Pause, AnywhereChangesNeitherResultNorTimeline) {
  for (uint32_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const std::optional<uint32_t> schedule = seed % 2 ? std::optional(seed) : std::nullopt;
    const bool hangs = seed % 3 == 2;
    PausedTrip plain(schedule, kPausedWords - hangs), paused(schedule, kPausedWords - hangs);
    std::mt19937 random(seed);
    for (int launch = 0; launch < (hangs ? 1 : 2); ++launch) {
      plain.outcome = plain.run();
      ASSERT_EQ(plain.outcome.done(), !hangs);
      paused.startLaunch();
      int pauses = 0;
      std::optional<Outcome> outcome;
      while (!(outcome = paused.simulator->runUntil([&] { return random() % (seed + 1) == 0; })))
        ++pauses;
      paused.outcome = *outcome;
      EXPECT_GT(pauses, 0);
      expectSameRun(plain, paused);
    }
  }
}

TEST(Pause, ShowsLocksAndMemoryAsOfThatCycle) {
  PausedTrip plain, trip;
  plain.outcome = plain.run();
  trip.startLaunch();
  Simulator &simulator = *trip.simulator;
  ASSERT_FALSE(simulator.runUntil([&] { return simulator.peek(trip.lockAddress(1)) == 1; }));
  EXPECT_TRUE(simulator.isRunning());
  EXPECT_EQ(simulator.statistics().cycles,
            plain.timeline.of({kCore, kIn0}, Activity::FinishedBd).front().begin);
  EXPECT_EQ(trip.memory(kCore, 0, kPausedObjectWords), countFrom(1, kPausedObjectWords));
  EXPECT_EQ(trip.buffers[1], Words(kPausedWords));
  trip.outcome = simulator.finish();
  EXPECT_FALSE(simulator.isRunning());
  expectSameRun(plain, trip);
}

TEST(Pause, ShowsTheWordsOfATransferUnderWay) {
  constexpr int kWords = 4000;
  Rig rig;
  Timeline timeline;
  rig.options.timeline = &timeline;
  rig.flow({kShim, kDma0}, {kMem, kDma0}, 0);
  rig.start(kMem, kIn0, 0, linear(kWords));
  rig.buffers = {countFrom(1, kWords)};
  rig.beginSequence();
  rig.startHost(kOut0, 0, 0, linear(kWords));
  rig.emit(NoOp{});
  rig.await(kOut0);
  rig.startLaunch();
  ASSERT_FALSE(rig.simulator->runUntil([&] { return rig.peek(kMem, 0) != 0; }));
  const Cycle pause = rig.simulator->statistics().cycles;
  const Words seen = rig.memory(kMem, 0, kWords);
  ASSERT_TRUE(rig.simulator->finish().done());

  Words expected = countFrom(1, pause - timeline.of({kMem, kIn0}, Activity::Running)[0].begin);
  ASSERT_LT(expected.size(), size_t{kWords});
  expected.resize(kWords);
  EXPECT_EQ(seen, expected);
}

TEST(Pause, SeesEachValueOfALockThatOneCoreChangesAlone) {
  Rig rig;
  rig.beginSequence();
  rig.program(kCore, scripted({Script::work(10), Script::release(0)}, 5));
  rig.startLaunch();
  std::set<uint32_t> values;
  EXPECT_TRUE(rig.simulator->runUntil([&] {
    values.insert(rig.peek(kCore, rig.device.spec(kCore).lockValue[0]));
    return false;
  }));
  EXPECT_THAT(values, testing::ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST(Pause, TheHostCanEndAWaitOfTheSequence) {
  Rig rig;
  const uint32_t lock = rig.device.address(kCore, rig.device.spec(kCore).lockValue[0]);
  rig.beginSequence();
  rig.emit(MaskPoll{lock, 7, 7});
  rig.startLaunch();
  ASSERT_FALSE(rig.simulator->runUntil([] { return true; }));
  llvm::cantFail(rig.simulator->writeRegister(lock, 7));
  EXPECT_TRUE(rig.simulator->finish().done());
}

TEST(Pause, ANewLaunchAbandonsThePausedOne) {
  Rig rig;
  rig.beginSequence();
  rig.setLock(kCore, 0, 1);
  rig.setLock(kCore, 1, 1);
  rig.startLaunch();
  ASSERT_FALSE(rig.simulator->runUntil([] { return true; }));
  EXPECT_TRUE(rig.simulator->launch(InstructionStream::emptyFor(rig.device), {}).done());
  EXPECT_EQ(rig.peek(kCore, rig.device.spec(kCore).lockValue[0]), 1U);
  EXPECT_EQ(rig.peek(kCore, rig.device.spec(kCore).lockValue[1]), 0U);
}

TEST(HostAccess, DrivesTheArrayWithoutASequence) {
  Rig rig;
  rig.program(kCore, scripted({Script::acquire(0), Script::work(1000), Script::release(1)}));
  ASSERT_EQ(rig.report(), "");
  Simulator &simulator = *rig.simulator;
  const auto lock = [&](int id) {
    return rig.device.address(kCore, rig.device.spec(kCore).lockValue[id]);
  };
  llvm::cantFail(simulator.writeRegister(lock(0), 1));
  ASSERT_FALSE(simulator.runUntil([&] { return simulator.peek(lock(1)) == 1; }));
  // A read of the request window takes one from lock 1.
  const uint32_t request = rig.device.address(kCore, 0x40000 | 1 << 10 | 1 << 9 | 0x7F << 2);
  EXPECT_EQ(llvm::cantFail(simulator.readRegister(request)), 1U);
  EXPECT_EQ(llvm::cantFail(simulator.readRegister(request)), 0U);
  EXPECT_TRUE(simulator.finish().done());
}

TEST(HostAccess, RefusesABadAddressAndGoesOn) {
  Rig rig;
  ASSERT_EQ(rig.report(), "");
  EXPECT_THAT(llvm::toString(rig.simulator->writeRegister(2, 0)),
              HasSubstr("is not a multiple of 4"));
  EXPECT_THAT(
      llvm::toString(rig.simulator->readRegister(rig.device.address({5, 0}, 0)).takeError()),
      HasSubstr("is in tile (5, 0)"));
  EXPECT_EQ(rig.report(), "");
}

TEST(Simulators, ShareNothingAcrossThreads) {
  PausedTrip alone(7), first(7), second(7);
  alone.outcome = alone.run();
  std::thread other([&] { first.outcome = first.run(); });
  second.outcome = second.run();
  other.join();
  expectSameRun(alone, first);
  expectSameRun(alone, second);
}

} // namespace
} // namespace tessera::sim::rig
