#include "Rig.h"
#include "tessera/Formats/ControlPackets.h"

#include <gmock/gmock.h>

namespace tessera::sim::rig {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint32_t kId = 27, kReplyId = 2;

ControlPacket writing(uint32_t offset, llvm::SmallVector<uint32_t, 4> data) {
  return {.packetId = kId, .offset = offset, .data = std::move(data)};
}

Rig controlled(llvm::StringRef device = "npu2_2col") {
  Rig rig(device);
  rig.packetFlow({kShim, kDma0}, {kCore, kControl}, 0, {kId, 0, true});
  rig.packetFlow({kCore, kControl}, {kShim, kDma0}, 0, {kReplyId, 1, true});
  rig.beginSequence();
  return rig;
}

/// Sends the packets in one transfer, from a buffer of their own.
void send(Rig &rig, llvm::ArrayRef<ControlPacket> packets) {
  rig.buffers.push_back(writeControlPackets(packets));
  rig.startHost(kOut0, 0, rig.buffers.size() - 1, linear(rig.buffers.back().size()));
  rig.await(kOut0);
}

uint32_t errorFlags(const Rig &rig) {
  return rig.peek(kCore, rig.device.spec(kCore).streamSwitch.controlPacketErrorsOffset());
}

TEST(ControlPort, WritesAndAnswersReads) {
  Rig rig = controlled();
  rig.buffers = {Words(4)};
  send(rig, {writing(0x400, {1, 2, 3, 4}), writing(0x410, {5})});
  send(rig, {{.packetId = kId,
              .offset = 0x408,
              .opcode = ControlOpcode::Read,
              .replyId = kReplyId,
              .readWords = 3}});
  rig.startHost(kIn0, 1, 0, linear(4));
  rig.await(kIn0);
  EXPECT_EQ(rig.report(), "");
  EXPECT_THAT(rig.buffers[0], ElementsAre(0x80020002, 3, 4, 5));
  EXPECT_EQ(rig.simulator->statistics().controlPackets, 3U);
}

TEST(ControlPort, Npu1TakesOnePacketPerTlast) {
  Rig rig = controlled("npu1_1col");
  send(rig, {writing(0x400, {1}), writing(0x404, {2})});
  EXPECT_THAT(rig.report(), HasSubstr("must be a stream packet of its own"));
  EXPECT_EQ(errorFlags(rig), 8U);
}

TEST(ControlPort, DropsAndReportsAPacketWithBadParity) {
  for (int word : {0, 1}) {
    Rig rig = controlled();
    send(rig, {writing(0x400, {1})});
    send(rig, {writing(0x404, {2})});
    rig.buffers[0][word] ^= 1U << 31;
    EXPECT_THAT(rig.report(), HasSubstr("has the wrong parity"));
    EXPECT_EQ(errorFlags(rig), 1U << word);
    EXPECT_THAT(rig.memory(kCore, 0x100, 2), ElementsAre(0, 2));
  }
}

TEST(ControlPort, ConfigurationThatCutsItsRouteHangs) {
  Rig rig = controlled();
  const SwitchSpec &spec = rig.device.spec(kCore).streamSwitch;
  send(rig, {writing(spec.slotOffset(*spec.indexOf(PortSide::Slave, {Bundle::South, 0}), 0), {0})});
  send(rig, std::vector(20, writing(0x400, {1, 2, 3, 4})));
  std::string report = rig.report();
  EXPECT_EQ(rig.outcome.status, Outcome::Status::Hang);
  EXPECT_THAT(report, HasSubstr("cut its own route: a control packet changed register 0x3f250 of "
                                "tile (0, 2)"));
  EXPECT_THAT(report, HasSubstr("a packet with id 27 has no route at input South : 0"));
}

} // namespace
} // namespace tessera::sim::rig
