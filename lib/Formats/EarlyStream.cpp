#include "EarlyStream.h"

#include "InstructionLayout.h"
#include "tessera/Support/Error.h"

using namespace llvm;

namespace tessera {
namespace {

using namespace txn;

/// A fixed prologue starts with its own length. Each operation then has its opcode in the top byte.
constexpr uint32_t kPrologueWords = 17;
enum EarlyOpcode : uint8_t { EarlyWrite = 2, EarlySync = 3, EarlyShimDescriptor = 6 };
constexpr BitField kDescriptorId{0, 4};
constexpr BitField kDescriptorArgument{4, 4};

size_t wordsOfEarly(uint32_t opcode) {
  return opcode == EarlyWrite            ? 3
         : opcode == EarlySync           ? 2
         : opcode == EarlyShimDescriptor ? 10
                                         : 0;
}

void addEarly(ArrayRef<uint32_t> w, const Device &device, std::vector<Instruction> &out) {
  const TileCoord tile{static_cast<int>(kByte2.get(w[0])), static_cast<int>(kByte1.get(w[0]))};
  if (kByte3.get(w[0]) == EarlyWrite) {
    out.emplace_back(Write{device.address(tile, 0) + w[1], w[2]});
  } else if (kByte3.get(w[0]) == EarlySync) {
    out.emplace_back(Sync{tile,
                          {kByte0.get(w[0]) ? DmaDirection::MM2S : DmaDirection::S2MM,
                           static_cast<int>(kByte3.get(w[1]))},
                          static_cast<int>(kByte2.get(w[1])),
                          static_cast<int>(kByte1.get(w[1]))});
  } else {
    // In place of a row it has a count of columns, and its address is an offset into an argument.
    const TileSpec &shim = device.spec(TileKind::ShimNoc);
    const int id = static_cast<int>(kDescriptorId.get(w[0]));
    for (int col = tile.col; col < tile.col + std::max(tile.row, 1); ++col) {
      const uint32_t address = device.address({col, 0}, shim.bdFieldOffset(id, BdField::Address));
      out.emplace_back(BlockWrite{address - kWordBytes, w.drop_front(2).vec()});
      out.emplace_back(AddressPatch{address, kDescriptorArgument.get(w[0]), w[3]});
    }
  }
}

} // namespace

bool looksLikeEarlyStream(ArrayRef<uint32_t> words) {
  return words.size() >= kPrologueWords && words[0] == kPrologueWords;
}

Expected<InstructionStream> readEarlyStream(ArrayRef<uint32_t> words) {
  const Device &device = *Device::named("npu1");
  InstructionStream stream = InstructionStream::emptyFor(device);
  for (ArrayRef<uint32_t> rest = words.drop_front(kPrologueWords); !rest.empty();) {
    const size_t byte = (words.size() - rest.size()) * kWordBytes;
    const size_t length = wordsOfEarly(kByte3.get(rest[0]));
    if (length == 0)
      return makeError("the stream has the form of before June 2024, and its instruction at byte "
                       "{0} has the unknown opcode {1:x}",
                       byte, kByte3.get(rest[0]));
    if (length > rest.size())
      return makeError("the instruction at byte {0} runs past the end of the stream", byte);
    addEarly(rest.take_front(length), device, stream.instructions);
    rest = rest.drop_front(length);
  }
  return stream;
}

} // namespace tessera
