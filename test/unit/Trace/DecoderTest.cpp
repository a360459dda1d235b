#include "Captures.h"
#include "tessera/Sim/TraceEncoder.h"

#include <gmock/gmock.h>

#include <random>

namespace tessera::trace {
namespace {
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr uint32_t kStart = 0xF0000000;

class DecoderTest : public testing::Test {
protected:
  DecoderTest() {
    // INSTR_EVENT_0, INSTR_EVENT_1, PORT_RUNNING_0 and LOCK_STALL; port 0 is the master DMA : 1.
    setup.write(device.address({0, 2}, 0x340E0), 0x1A4B2221);
    setup.write(device.address({0, 2}, 0x340D4), 1);
    setup.write(device.address({0, 2}, 0x3FF00), 0x22);
  }
  std::vector<std::string> decodeWithRoom(std::vector<uint32_t> capture) {
    capture.resize(capture.size() + 8);
    return decode(capture, setup, timeline);
  }

  const Device &device = *Device::named("npu1");
  trace::Setup setup{device};
  Collector timeline;
};

TEST_F(DecoderTest, NamesTracksFromRegisterWritesDespiteAColumnOffset) {
  setup.nameFifo({{0, 2}, PortSide::Master, {Bundle::DMA, 1}}, "weights");
  EXPECT_THAT(decodeWithRoom(packetsOf({kStart, 0}, {{3, 2}})), IsEmpty());
  EXPECT_THAT(timeline.units, ElementsAre("tile (0, 2) core"));
  EXPECT_THAT(timeline.titles,
              ElementsAre("INSTR_EVENT_0", "INSTR_EVENT_1", "PORT_RUNNING_0: S2MM 1, @weights",
                          "LOCK_STALL", "NONE", "NONE", "NONE", "NONE"));
}

TEST_F(DecoderTest, ARepeatReplaysAPulseAndStretchesALevel) {
  // Slot 0 after 3 cycles, once more; slot 2 at once, 5 more; slots 0 and 1 after 2.
  decodeWithRoom(packetsOf({kStart, 0, 0x03E120E5, 0xC032FEFE}));
  EXPECT_THAT(timeline.edges, ElementsAre(Edge{0, true, 4}, Edge{0, false, 5}, Edge{0, true, 8},
                                          Edge{0, false, 9}, Edge{2, true, 9}, Edge{2, false, 15},
                                          Edge{0, true, 17}, Edge{1, true, 17}));
}

TEST_F(DecoderTest, ASyncFrameIsAWrapOfQuietCycles) {
  // Slot 2 after 1 cycle; three wraps; slot 2 at once, 2 more; slot 0 after 4.
  EXPECT_THAT(decodeWithRoom(packetsOf({kStart, 0, 0x21FFFFFF, 0x20E204FE})), IsEmpty());
  constexpr Cycle kLater = 3 + 3 * 262144;
  EXPECT_THAT(timeline.edges,
              ElementsAre(Edge{2, true, 2}, Edge{2, false, 3}, Edge{2, true, kLater},
                          Edge{2, false, kLater + 3}, Edge{0, true, kLater + 7}));
}

TEST_F(DecoderTest, ReadsProgramCounters) {
  decodeWithRoom(packetsOf({0xF1000000, 0, 0xC4040123, 0xC4083FFF, 0xE1FEFEFE}));
  EXPECT_THAT(timeline.programCounters, ElementsAre(0x123, 0x3FFF, 0x3FFF));
  EXPECT_EQ(timeline.edges[2], (Edge{1, true, 2}));
}

TEST_F(DecoderTest, DecodesWhatACutCaptureHolds) {
  std::vector<uint32_t> capture = packetsOf({kStart, 0, 0x03FEFEFE, 0x13FEFEFE});
  capture.resize(4);
  EXPECT_THAT(decodeWithRoom(capture), ElementsAre(HasSubstr("cut off")));
  EXPECT_THAT(timeline.edges, ElementsAre(Edge{0, true, 4}));
}

TEST_F(DecoderTest, WarnsOfAFullBufferAStrangerAndNoise) {
  EXPECT_THAT(decode(packetsOf({kStart, 0}), setup, timeline), ElementsAre(HasSubstr("filled")));
  EXPECT_THAT(decodeWithRoom(packetsOf({kStart, 0}, {{0, 4}})),
              ElementsAre(HasSubstr("the design does not trace it")));
  EXPECT_THAT(decodeWithRoom({0xDEADBEEF}), Contains(HasSubstr("1 words belong to no")));
}

TEST_F(DecoderTest, GivesBackWhatATraceUnitSaw) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    sim::TraceEncoder encoder;
    encoder.start(random());
    std::vector<Edge> expected;
    uint8_t slots = 0;
    Cycle time = 1; // The first cycle of a timeline is 1.
    const int steps = 1 + random() % 60;
    for (int step = 0; step <= steps; ++step) {
      const uint8_t choices[] = {0, static_cast<uint8_t>(1 << random() % 8),
                                 static_cast<uint8_t>(random()), slots};
      // Only an event ends the one before, so the history closes with one.
      const uint8_t next = step == steps ? 1 : choices[random() % 4];
      const Cycle cycles = 1 + random() % (Cycle{1} << random() % 22);
      for (int slot = 0; slot < kSlotsPerUnit; ++slot)
        if ((slots ^ next) >> slot & 1)
          expected.push_back({slot, (next >> slot & 1) != 0, time});
      encoder.hold(next, cycles);
      slots = next;
      time += cycles;
    }
    encoder.stop();

    timeline = {};
    EXPECT_THAT(decodeWithRoom(packetsOf(encoder.words)), IsEmpty());
    std::erase(timeline.edges, Edge{0, false, time});
    llvm::sort(expected);
    llvm::sort(timeline.edges);
    ASSERT_EQ(timeline.edges, expected) << "in round " << round;
  }
}

TEST(Capture, IsTextOrRawWords) {
  const std::vector<uint32_t> words{0x00220001, 0xF0000000};
  EXPECT_EQ(llvm::cantFail(parseCapture("00220001\nf0000000")), words);
  EXPECT_EQ(llvm::cantFail(parseCapture("\xEF\xBB\xBF"
                                        "0x220001\r\nF0000000\r\n\r\n")),
            words);
  EXPECT_EQ(llvm::cantFail(parseCapture({"\x01\x00\x22\x00\x00\x00\x00\xF0", 8})), words);
  EXPECT_TRUE(llvm::cantFail(parseCapture("\x01")).empty());
  EXPECT_THAT(llvm::toString(parseCapture("00220001\nnonsense\n").takeError()),
              HasSubstr("line 2 has 'nonsense'"));
}

} // namespace
} // namespace tessera::trace
