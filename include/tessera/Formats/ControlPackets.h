// The control-packet binary: register accesses that travel through the stream switches.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace tessera {

enum class ControlOpcode : uint32_t { Write, Read, WriteAndReply };
constexpr int kMaxControlPacketWords = 4;

struct ControlPacket {
  uint32_t packetId = 0; ///< The target tile's controller id.
  uint32_t packetType = 0;
  uint32_t offset = 0; ///< In the target tile.
  ControlOpcode opcode = ControlOpcode::Write;
  uint32_t replyId = 0;
  int readWords = 0;                   ///< 1 to 4, for a read.
  llvm::SmallVector<uint32_t, 4> data; ///< 1 to 4 words, for a write.
  bool operator==(const ControlPacket &) const = default;
};

std::vector<uint32_t> writeControlPackets(llvm::ArrayRef<ControlPacket> packets);
/// Checks both parity bits of each packet. An error names the byte at fault.
llvm::Expected<std::vector<ControlPacket>> readControlPackets(llvm::ArrayRef<uint32_t> words);

} // namespace tessera
