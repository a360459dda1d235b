#include "Rig.h"

#include <gmock/gmock.h>

#include <random>

namespace tessera::sim::rig {
namespace {
using enum BdField;
using testing::ElementsAre;
using testing::HasSubstr;

Descriptor packet(int id, int words, Fields fields = {}) {
  return with(linear(words, {{PacketEnable, 1}, {PacketId, id}}), fields);
}

TEST(Stream, MovesOneWordACycleAfterThePathsLatency) {
  Rig rig;
  Timeline timeline;
  rig.options.timeline = &timeline;
  rig.flow({kMem, kDma0}, {kUpperCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(10000));
  rig.start(kUpperCore, kIn0, 0, linear(10000));
  EXPECT_EQ(rig.report(), "");
  std::vector<Interval> sent = timeline.of({kMem, kOut0}, Activity::Running);
  std::vector<Interval> received = timeline.of({kUpperCore, kIn0}, Activity::Running);
  ASSERT_EQ(sent.size(), 1U);
  ASSERT_EQ(received.size(), 1U);
  EXPECT_EQ(sent[0].end - sent[0].begin, 10000U);
  // Three slaves and two outer masters at two cycles each, and a local master at one.
  EXPECT_EQ(received[0].begin, sent[0].begin + 11);
  EXPECT_EQ(received[0].end, sent[0].end + 11);
}

TEST(Stream, HoldsOnlyWhatItsBuffersDo) {
  Rig rig;
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(100));
  EXPECT_EQ(rig.report(), "");
  // Two slaves, an outer master, a local master and the channel's intake.
  EXPECT_EQ(rig.simulator->statistics().wordsMoved, 4U + 4 + 4 + 2 + 16);
}

TEST(Stream, OneBlockedReceiverStopsABroadcast) {
  Rig rig;
  rig.fill(kMem, 0, countFrom(1, 100));
  rig.flow({kMem, kDma0}, {kCore, kDma0}, 0);
  rig.flow({kMem, kDma0}, {kUpperCore, kDma0}, 0);
  rig.start(kMem, kOut0, 0, linear(100));
  rig.start(kUpperCore, kIn0, 0, linear(100));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.peek(kUpperCore, rig.device.spec(kCore).wordsWritten[0]), 2U + 16);

  rig.beginSequence();
  rig.start(kCore, kIn0, 0, linear(100));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kCore, 0, 100), countFrom(1, 100));
  EXPECT_EQ(rig.memory(kUpperCore, 0, 100), countFrom(1, 100));
}

TEST(Stream, WordsWaitForARouteThatComesLater) {
  Rig rig;
  rig.fill(kMem, 0, countFrom(1, 100));
  rig.start(kMem, kOut0, 0, linear(100));
  rig.start(kUpperCore, kIn0, 0, linear(100));
  rig.beginSequence();
  rig.flow({kMem, kDma0}, {kUpperCore, kDma0}, 0);
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kUpperCore, 0, 100), countFrom(1, 100));
}

TEST(Stream, KeptHeaderNamesThePhysicalSource) {
  Rig rig("npu1");
  rig.fill(kCore, 0, {5});
  rig.packetFlow({kCore, kDma0}, {kMem, kDma0}, 0, {3, 0, true});
  rig.start(kCore, kOut0, 0, packet(3, 1, {{PacketType, 2}}));
  rig.start(kMem, kIn0, 0, linear(2));
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kMem, 0, 2), ElementsAre(0x00222003, 5));
}

/// Two channels of a core tile each send three packets of two words to one channel.
void mergeTwoSenders(Rig &rig) {
  rig.fill(kCore, 0, {1, 1, 2, 2});
  rig.packetFlow({kCore, kDma0}, {kCore, kDma0}, 0, {1});
  rig.packetFlow({kCore, kDma1}, {kCore, kDma0}, 0, {2});
  rig.start(kCore, kOut0, 0, packet(1, 2), 3);
  rig.start(kCore, kOut1, 1, packet(2, 2, {{Address, 2}}), 3);
  rig.start(kCore, kIn0, 2, linear(12, {{Address, 100}}));
}

TEST(Stream, ArbiterServesWholePacketsInTurn) {
  Rig rig;
  mergeTwoSenders(rig);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 100, 12), ElementsAre(1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2));
}

TEST(Stream, DeterministicMergeFixesTheOrder) {
  Rig rig;
  rig.fill(kCore, rig.device.spec(kCore).streamSwitch.deterministicMergeOffset(),
           {0x03010302, 0, 1});
  mergeTwoSenders(rig);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.memory(kCore, 100, 12), ElementsAre(2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1));
}

TEST(Stream, StalledPacketBlocksOthersOnItsArbiter) {
  for (uint32_t arbiter : {0, 1}) {
    Rig rig;
    rig.packetFlow({kMem, kDma0}, {kCore, kDma0}, 0, {1, 0});
    rig.packetFlow({kMem, kDma1}, {kShim, kDma0}, 0, {2, arbiter});
    rig.start(kMem, kOut0, 0, packet(1, 500));
    rig.buffers = {Words(4)};
    rig.beginSequence();
    rig.start(kMem, kOut1, 24, packet(2, 4));
    rig.startHost(kIn0, 0, 0, linear(4));
    rig.await(kIn0);
    if (arbiter == 1)
      EXPECT_EQ(rig.report(), "");
    else
      EXPECT_THAT(rig.report(), HasSubstr("waits for arbiter 0, which an unfinished packet with "
                                          "id 1 from input DMA : 0 holds"));
  }
}

/// A round trip with a side branch, two packet senders that merge, and a core that reads a stream.
void buildRandomDesign(Rig &rig, std::mt19937 &random) {
  auto upTo = [&](int high) -> int { return 1 + random() % high; };
  constexpr TileCoord kTop{0, 5}, kBelowTop{0, 4};
  int objectWords = 2 * upTo(40), words = objectWords * upTo(8);
  rig.roundTrip(objectWords, upTo(100), {{D0Wrap, 2}, {D0Step, objectWords / 2 - 1}});

  rig.flow({kMem, kDma0}, {kUpperCore, kCorePort}, 0);
  rig.program(kUpperCore, scripted({[](CoreServices &core) {
                                      Beat beat;
                                      return core.getStream(beat);
                                    },
                                    Script::work(upTo(3) - 1)},
                                   kForever));

  int firstWords = upTo(50), secondWords = upTo(50), packets = upTo(5);
  int merged = packets * (firstWords + secondWords);
  rig.fill(kTop, 0, countFrom(1000, firstWords));
  rig.fill(kBelowTop, 0, countFrom(2000, secondWords));
  rig.packetFlow({kTop, kDma0}, {kShim, kDma1}, 1, {1});
  rig.packetFlow({kBelowTop, kDma0}, {kShim, kDma1}, 1, {2});

  rig.buffers = {countFrom(1, words), Words(words), Words(merged)};
  rig.beginSequence();
  rig.start(kTop, kOut0, 0, packet(1, firstWords), packets);
  rig.start(kBelowTop, kOut0, 0, packet(2, secondWords), packets);
  rig.startHost(kOut0, 0, 0, linear(words));
  rig.startHost(kIn1, 2, 2, linear(merged));
  // Changes the links under words that are in flight.
  rig.flow({kTop, kDma1}, {kBelowTop, kDma1}, 2);
  rig.startHost(kIn0, 1, 1, linear(words));
  rig.await(kIn0);
  rig.await(kIn1);
}

TEST(Stream, RunsGiveTheSameDataAndTimelineAsSingleWords) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::array<Timeline, 2> timelines;
    std::array<Rig, 2> rigs;
    for (int wordByWord : {0, 1}) {
      std::mt19937 random(seed);
      rigs[wordByWord].options = {.wordByWord = wordByWord != 0,
                                  .timeline = &timelines[wordByWord]};
      buildRandomDesign(rigs[wordByWord], random);
      ASSERT_EQ(rigs[wordByWord].report(), "");
    }
    ASSERT_EQ(rigs[0].buffers[1], rigs[0].buffers[0]);
    ASSERT_EQ(rigs[0].buffers, rigs[1].buffers);
    ASSERT_EQ(rigs[0].outcome.cycles, rigs[1].outcome.cycles);
    ASSERT_TRUE(timelines[0].intervals == timelines[1].intervals);
    ASSERT_LT(rigs[0].simulator->statistics().steps, rigs[1].simulator->statistics().steps);
  }
}

TEST(Stream, WordsTrappedInARingComeOutWhole) {
  Rig rig;
  const SwitchSpec &spec = rig.device.spec(kCore).streamSwitch;
  constexpr Port kNorth{Bundle::North, 0}, kSouth{Bundle::South, 0};
  rig.options.drainCycles = 0;
  rig.fill(kUpperCore, 0, Words(12, 7));
  rig.flow({kUpperCore, kDma0}, {kUpperCore, kSouth}, 0);
  rig.start(kUpperCore, kOut0, 0, linear(12, {{SuppressTlast, 1}}));
  rig.beginSequence();
  rig.flow({kUpperCore, kSouth}, {kUpperCore, kSouth}, 0);
  rig.flow({kCore, kNorth}, {kCore, kNorth}, 0);
  rig.write(kCore, spec.masterOffset(*spec.indexOf(PortSide::Master, kNorth)), 0);
  rig.flow({kCore, kNorth}, {kCore, kDma0}, 0);
  rig.start(kCore, kIn0, 0, linear(20));
  EXPECT_EQ(rig.report(), "");
  EXPECT_EQ(rig.memory(kCore, 0, 12), Words(12, 7));
  EXPECT_EQ(rig.peek(kCore, rig.device.spec(kCore).wordsWritten[0]), 12U);
}

/// Changes bits of the design's own registers while it runs, as a faulty sequence might.
void addStrayWrites(Rig &rig, std::mt19937 &random) {
  std::vector<Instruction> &instructions = rig.stream.instructions;
  for (int i = 0; i < 16; ++i) {
    const ConfigStep &step = rig.image.configuration[random() % rig.image.configuration.size()];
    uint32_t address = std::visit([](const auto &op) { return op.address; }, step);
    address += kWordBytes * (random() % 2 ? 0 : random() % 8);
    MaskWrite stray{address, static_cast<uint32_t>(random()), 7U << random() % 32};
    instructions.insert(instructions.begin() + random() % instructions.size(), stray);
  }
}

TEST(Stream, StrayWritesEndTheSameWayInBothModes) {
  std::set<Outcome::Status> endings;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::array<Rig, 2> rigs;
    for (int wordByWord : {0, 1}) {
      std::mt19937 random(seed);
      rigs[wordByWord].options = {wordByWord != 0, 2000, 2000, 20000};
      buildRandomDesign(rigs[wordByWord], random);
      addStrayWrites(rigs[wordByWord], random);
      rigs[wordByWord].report();
    }
    // A fault is found only when the run of words that holds it ends.
    if (rigs[1].outcome.status != Outcome::Status::Fault) {
      ASSERT_EQ(rigs[0].outcome.cycles, rigs[1].outcome.cycles);
      ASSERT_EQ(rigs[0].buffers[2], rigs[1].buffers[2]);
    }
    ASSERT_EQ(rigs[0].outcome.status, rigs[1].outcome.status);
    endings.insert(rigs[0].outcome.status);
  }
  EXPECT_THAT(endings, testing::IsSupersetOf({Outcome::Status::Done, Outcome::Status::Hang}));
}

} // namespace
} // namespace tessera::sim::rig
