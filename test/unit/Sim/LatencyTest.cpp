// The latencies that were measured on an npu1.
#include "Rig.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using testing::ElementsAre;

class Latency : public testing::Test {
protected:
  Latency() { rig.options.timeline = &timeline; }

  std::vector<Cycle> timesOf(DmaChannel channel, Activity activity) const {
    std::vector<Cycle> times;
    for (const Interval &interval : timeline.of({kShim, channel}, activity))
      times.push_back(interval.begin);
    return times;
  }
  std::vector<Cycle> taskLengths(DmaChannel channel) const {
    std::vector<Cycle> lengths = timesOf(channel, Activity::FinishedTask);
    for (auto [length, start] : llvm::zip_equal(lengths, timesOf(channel, Activity::StartTask)))
      length -= start;
    return lengths;
  }
  /// Sends tasks of 64 words to the mem tile, which takes as many as `taken`.
  void send(int tasks, int taken) {
    rig.flow({kShim, kDma0}, {kMem, kDma0}, 0);
    if (taken)
      rig.start(kMem, kIn0, 0, linear(64), taken);
    rig.buffers = {Words(64)};
    rig.beginSequence();
    for (int task = 0; task < tasks; ++task)
      rig.startHost(kOut0, task, 0, linear(64));
  }

  Timeline timeline;
  Rig rig{"npu1_1col"};
};

TEST_F(Latency, AShimReadsSoonerFromTaskToTaskUntilTheNextLaunch) {
  send(5, 10);
  rig.run();
  rig.run();
  EXPECT_THAT(taskLengths(kOut0), ElementsAre(1654, 804, 497, 400, 400, 1654, 804, 497, 400, 400));
}

TEST_F(Latency, AShimWritesSoonerAfterItsFirstTask) {
  rig.flow({kMem, kDma0}, {kShim, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(64), 4);
  rig.buffers = {Words(64)};
  rig.beginSequence();
  for (int task = 0; task < 4; ++task)
    rig.startHost(kIn0, task, 0, linear(64));
  for (int task = 0; task < 4; ++task)
    rig.await(kIn0);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(taskLengths(kIn0), ElementsAre(584, 254, 254, 254));
}

TEST_F(Latency, TasksOfAnIdleChannelStartFarApart) {
  send(12, 12);
  EXPECT_EQ(rig.report(), "");
  const std::vector<Cycle> starts = timesOf(kOut0, Activity::StartTask);
  ASSERT_EQ(starts.size(), 12U);
  for (const auto [start, next] : llvm::zip(starts, llvm::drop_begin(starts)))
    EXPECT_EQ(next - start, 2900U);
}

TEST_F(Latency, PushesToABusyChannelFollowSooner) {
  send(4, 0);
  // Two instructions come before the first push, and the last takes its own time.
  EXPECT_EQ(rig.run().cycles, 2 * 112 + 2900 + 2 * 520 + 112U);
}

TEST_F(Latency, CoresHaveOnlyTheMeasuredHeadStart) {
  const auto releasedBeforeTheSequence = [](Cycle work) {
    Rig fresh;
    fresh.program(kCore, scripted({Script::work(work), Script::release(0)}));
    fresh.startLaunch();
    return fresh.peek(kCore, fresh.device.spec(kCore).lockValue[0]);
  };
  EXPECT_EQ(releasedBeforeTheSequence(24'900), 1U);
  EXPECT_EQ(releasedBeforeTheSequence(25'100), 0U);
}

} // namespace
} // namespace tessera::sim::rig
