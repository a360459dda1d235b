#include "tessera/Formats/ControlPackets.h"

#include "tessera/Device/Basics.h"
#include "tessera/Device/Fields.h"
#include "tessera/Support/Error.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace tessera {

namespace header = fields::packet_header;
namespace control = fields::control_word;

std::vector<uint32_t> writeControlPackets(ArrayRef<ControlPacket> packets) {
  std::vector<uint32_t> words;
  for (const ControlPacket &packet : packets) {
    bool isRead = packet.opcode == ControlOpcode::Read;
    size_t count = isRead ? packet.readWords : packet.data.size();
    words.push_back(
        withOddParity(header::kId.put(packet.packetId) | header::kType.put(packet.packetType)));
    words.push_back(withOddParity(control::kOffset.put(packet.offset) |
                                  control::kWordsLessOne.put(count - 1) |
                                  control::kOpcode.put(static_cast<uint32_t>(packet.opcode)) |
                                  control::kReplyId.put(packet.replyId)));
    if (!isRead)
      append_range(words, packet.data);
  }
  return words;
}

/// Takes one packet off the front of `rest`.
static Expected<ControlPacket> readPacket(ArrayRef<uint32_t> &rest) {
  if (rest.size() < 2)
    return makeError("is cut off");
  uint32_t first = rest.consume_front();
  uint32_t second = rest.consume_front();
  if (first != withOddParity(first))
    return makeError("has a parity error in its stream header");
  if (second != withOddParity(second))
    return makeError("has a parity error in its control word");
  uint32_t opcode = control::kOpcode.get(second);
  if (opcode > static_cast<uint32_t>(ControlOpcode::WriteAndReply))
    return makeError("has the unknown opcode {0}", opcode);
  ControlPacket packet{header::kId.get(first), header::kType.get(first),
                       control::kOffset.get(second), static_cast<ControlOpcode>(opcode),
                       control::kReplyId.get(second)};
  size_t count = control::kWordsLessOne.get(second) + 1;
  if (packet.opcode == ControlOpcode::Read) {
    packet.readWords = static_cast<int>(count);
    return packet;
  }
  if (count > rest.size())
    return makeError("is cut off");
  append_range(packet.data, rest.take_front(count));
  rest = rest.drop_front(count);
  return packet;
}

Expected<std::vector<ControlPacket>> readControlPackets(ArrayRef<uint32_t> words) {
  std::vector<ControlPacket> packets;
  for (ArrayRef<uint32_t> rest = words; !rest.empty();) {
    size_t byte = (words.size() - rest.size()) * kWordBytes;
    Expected<ControlPacket> packet = readPacket(rest);
    if (!packet)
      return makeError("the control packet at byte {0} {1}", byte, toString(packet.takeError()));
    packets.push_back(std::move(*packet));
  }
  return packets;
}

} // namespace tessera
