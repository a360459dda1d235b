#include "tessera/Sim/CoreJournal.h"

#include "Rig.h"

#include <gtest/gtest.h>

#include <thread>

namespace tessera::sim::rig {
namespace {

TEST(CoreJournal, ACollectorHasEveryEntryBeforeTheBound) {
  constexpr Cycle kStride = 7, kEntries = 50'000;
  CoreJournal journal;
  const std::jthread writer([&] {
    for (Cycle i = 0; i < kEntries; ++i) {
      journal.note(bitOf(CoreEvent::Vector), 1);
      journal.advance(kStride);
    }
    journal.publish();
  });
  Cycle next = 0;
  for (Cycle bound = 0; bound < kStride * kEntries; std::this_thread::yield()) {
    bound = journal.collect([&](const CoreJournal::Entry &entry) {
      EXPECT_EQ(entry.begin, next);
      next += kStride;
    });
    ASSERT_GE(next, bound);
  }
}

TEST(CoreJournal, TheBoundFollowsTheClockUnasked) {
  CoreJournal journal;
  for (int i = 0; i < 100; ++i) {
    journal.advance(99);
    const Cycle bound = journal.collect([](const CoreJournal::Entry &) {});
    EXPECT_LT(journal.clock() - bound, CoreJournal::kLongestLag);
  }
}

TEST(CoreJournal, ComputingOnAnotherThreadReachesNoObserverAndKeepsTheTimeline) {
  const auto timelineOf = [](bool usesWorker) {
    Timeline timeline;
    Rig rig;
    rig.options.timeline = &timeline;
    const auto compute = [&](CoreServices &core) {
      const auto work = [&] {
        core.event(0);
        core.spendOnVectors(3000);
        core.spend(5);
        core.event(1);
      };
      const size_t before = timeline.intervals.size();
      if (usesWorker)
        std::thread(work).join();
      else
        work();
      EXPECT_EQ(timeline.intervals.size(), before);
      return true;
    };
    rig.program(kCore, scripted({compute, Script::release(0)}, 3));
    EXPECT_EQ(rig.report(), "");
    EXPECT_EQ(timeline.of({kCore}, Activity::Vector).size(), 3U);
    return timeline.intervals;
  };
  EXPECT_TRUE(timelineOf(false) == timelineOf(true));
}

} // namespace
} // namespace tessera::sim::rig
