#include "tessera/Formats/Cdo.h"

#include "tessera/Device/Fields.h"
#include "tessera/Support/Error.h"
#include "tessera/Support/Overloaded.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;

namespace tessera {
namespace {

constexpr uint32_t kSignature[] = {4, 0x004F4443, 0x200};
constexpr size_t kCdoHeaderWords = 5;
constexpr BitField kCommand{0, 16};
constexpr BitField kPayloadWords{16, 8};
constexpr uint32_t kPollTimeoutMs = 1;
constexpr size_t kBlockAlignmentWords = 4;

enum Command : uint32_t {
  ShortMaskPoll = 0x101,
  ShortMaskWrite = 0x102,
  ShortWrite = 0x103,
  LongBlockWrite = 0x105,
  LongMaskPoll = 0x106,
  LongMaskWrite = 0x107,
  LongWrite = 0x108,
  Nop = 0x111,
};

uint32_t checksum(ArrayRef<uint32_t> header) {
  return ~std::accumulate(header.begin(), header.begin() + kCdoHeaderWords - 1, uint32_t{0});
}

bool needsLengthWord(size_t payloadWords) { return payloadWords >= kPayloadWords.max(); }

class CdoWriter {
public:
  void command(Command id, ArrayRef<uint32_t> operands, ArrayRef<uint32_t> data = {}) {
    size_t length = operands.size() + data.size();
    words.push_back(id | kPayloadWords.put(std::min<size_t>(length, kPayloadWords.max())));
    if (needsLengthWord(length))
      words.push_back(length);
    append_range(words, operands);
    append_range(words, data);
  }

  /// Pads until the data starts `phase` words past an aligned place, and returns by how many words.
  size_t blockWrite(const BlockWrite &block, size_t phase = 0) {
    const uint32_t address[] = {0, block.address};
    size_t dataStart = words.size() + 3 + (needsLengthWord(2 + block.words.size()) ? 1 : 0);
    size_t padding = (phase - dataStart) % kBlockAlignmentWords;
    pad(padding);
    command(LongBlockWrite, address, block.words);
    return padding;
  }

  void pad(size_t count) {
    if (count)
      command(Nop, SmallVector<uint32_t>(count - 1));
  }

  /// As a compiler writes it. Returns the number of words of padding before it.
  size_t longStep(const ConfigStep &step) {
    size_t padding = 0;
    std::visit(Overloaded{[&](const Write &op) { command(LongWrite, {0, op.address, op.value}); },
                          [&](const MaskWrite &op) {
                            command(LongMaskWrite, {0, op.address, op.mask, op.value});
                          },
                          [&](const MaskPoll &op) {
                            command(LongMaskPoll,
                                    {0, op.address, op.mask, op.value, kPollTimeoutMs});
                          },
                          [&](const BlockWrite &op) { padding = blockWrite(op); }},
               step);
    return padding;
  }

  /// As bootgen rewrites it: a block lies in the file as it will in memory, modulo 16 bytes.
  void shortStep(const ConfigStep &step) {
    std::visit(Overloaded{[&](const Write &op) { command(ShortWrite, {op.address, op.value}); },
                          [&](const MaskWrite &op) {
                            command(ShortMaskWrite, {op.address, op.mask, op.value});
                          },
                          [&](const MaskPoll &op) {
                            command(ShortMaskPoll, {op.address, op.mask, op.value, kPollTimeoutMs});
                          },
                          [&](const BlockWrite &op) {
                            if (op.words.size() == 1)
                              command(ShortWrite, {op.address, op.words.front()});
                            else
                              blockWrite(op, op.address / kWordBytes);
                          }},
               step);
  }

  void append(const CdoWriter &other) {
    append_range(words, drop_begin(other.words, kCdoHeaderWords));
  }

  std::vector<uint32_t> finish() {
    copy(kSignature, words.begin());
    words[3] = words.size() - kCdoHeaderWords;
    words[4] = checksum(words);
    return std::move(words);
  }

private:
  std::vector<uint32_t> words = std::vector<uint32_t>(kCdoHeaderWords);
};

/// Versal's loader adds the array's base, which lies wholly in the upper word of an address.
Error readCommand(uint32_t id, ArrayRef<uint32_t> payload, Configuration &steps) {
  if (id == Nop)
    return Error::success();
  if (id >= LongBlockWrite && id <= LongWrite && !payload.empty())
    payload = payload.drop_front();
  auto tooShort = [&] { return makeError("has command {0:x} with too few words", id); };
  switch (id) {
  case ShortWrite:
  case LongWrite:
    if (payload.size() < 2)
      return tooShort();
    steps.emplace_back(Write{payload[0], payload[1]});
    return Error::success();
  case ShortMaskPoll:
  case ShortMaskWrite:
  case LongMaskWrite:
  case LongMaskPoll:
    if (payload.size() < 3)
      return tooShort();
    if (id == ShortMaskPoll || id == LongMaskPoll)
      steps.emplace_back(MaskPoll{payload[0], payload[2], payload[1]});
    else
      steps.emplace_back(MaskWrite{payload[0], payload[2], payload[1]});
    return Error::success();
  case LongBlockWrite:
    if (payload.empty())
      return tooShort();
    steps.emplace_back(BlockWrite{payload[0], payload.drop_front().vec()});
    return Error::success();
  default:
    return makeError("has the unknown command {0:x}", id);
  }
}

/// 0 for a command that a transformed CDO cannot hold.
size_t transformedPayloadWords(uint32_t id) {
  switch (id) {
  case ShortWrite:
    return 2;
  case ShortMaskWrite:
  case LongWrite:
    return 3;
  case LongMaskWrite:
  case LongBlockWrite:
    return 4;
  default:
    return 0;
  }
}

/// The payload is an address, then the byte offset and the length of the block in `data`. `end`
/// is raised to the block's, which may lie past the data.
Error readTransformedBlock(ArrayRef<uint32_t> payload, ArrayRef<uint32_t> data, size_t &end,
                           Configuration &steps) {
  constexpr BitField kBlockWords{0, 16};
  const size_t first = payload[2] / kWordBytes;
  const size_t count = kBlockWords.get(payload[3]);
  if (payload[2] % kWordBytes != 0)
    return makeError("has a block that starts inside a word");
  end = std::max(end, first + count);
  steps.emplace_back(BlockWrite{
      payload[1], data.drop_front(std::min(first, data.size())).take_front(count).vec()});
  return Error::success();
}

} // namespace

std::vector<uint32_t> writeCdo(ArrayRef<ConfigStep> steps) {
  CdoWriter writer;
  writer.command(Nop, {}); // bootgen rejects a file without a command.
  for (const ConfigStep &step : steps)
    writer.longStep(step);
  return writer.finish();
}

std::vector<uint32_t> writeMergedCdo(ArrayRef<Configuration> parts) {
  CdoWriter merged;
  for (const Configuration &part : parts) {
    // bootgen keeps the padding of its input, and aligns blocks within each file, not the whole.
    CdoWriter input;
    CdoWriter output;
    input.command(Nop, {});
    output.command(Nop, {});
    for (const ConfigStep &step : part) {
      output.pad(input.longStep(step));
      output.shortStep(step);
    }
    merged.append(output);
  }
  return merged.finish();
}

bool looksLikeCdo(ArrayRef<uint32_t> words) {
  return words.take_front(2) == ArrayRef(kSignature).take_front(2);
}

Expected<Configuration> readCdo(ArrayRef<uint32_t> words) {
  if (!looksLikeCdo(words))
    return makeError("not a CDO: it does not start with the words 4 and 0x004F4443");
  if (words.size() < kCdoHeaderWords)
    return makeError("the CDO is cut off inside its header");
  if (words[4] != checksum(words))
    return makeError("the CDO's header checksum is {0:x} but should be {1:x}; the file is corrupt",
                     words[4], checksum(words));
  if (words[3] != words.size() - kCdoHeaderWords)
    return makeError("the CDO's header counts {0} words of commands but {1} follow; the file is "
                     "cut off or corrupt",
                     words[3], words.size() - kCdoHeaderWords);
  Configuration steps;
  for (ArrayRef<uint32_t> rest = words.drop_front(kCdoHeaderWords); !rest.empty();) {
    size_t byte = (words.size() - rest.size()) * kWordBytes;
    uint32_t first = rest.consume_front();
    size_t length = kPayloadWords.get(first);
    if (needsLengthWord(length) && !rest.empty())
      length = rest.consume_front();
    if (length > rest.size())
      return makeError("the CDO ends inside the command at byte {0}", byte);
    if (Error problem = readCommand(kCommand.get(first), rest.take_front(length), steps))
      return makeError("at byte {0}, the CDO {1}", byte, toString(std::move(problem)));
    rest = rest.drop_front(length);
  }
  return steps;
}

Expected<Configuration> readTransformedCdo(ArrayRef<uint32_t> words, size_t commandWords) {
  // The header still counts the words of before.
  if (!looksLikeCdo(words) || words.size() < kCdoHeaderWords + commandWords)
    return makeError("the transformed CDO is cut off or corrupt");
  const ArrayRef<uint32_t> data = words.drop_front(kCdoHeaderWords + commandWords);
  Configuration steps;
  size_t copiedWords = 0, end = 0;
  for (ArrayRef<uint32_t> rest = words.slice(kCdoHeaderWords, commandWords); !rest.empty();) {
    const size_t byte = (rest.data() - words.data()) * kWordBytes;
    // A group has the low byte of a command's id, a count, and that many payloads.
    const uint32_t id = rest.consume_front() | 0x100;
    const size_t length = transformedPayloadWords(id);
    if (length == 0 || rest.empty() || rest.front() * length >= rest.size())
      return makeError("the transformed CDO's commands at byte {0} are unknown or cut off", byte);
    for (uint32_t left = rest.consume_front(); left > 0; --left, rest = rest.drop_front(length)) {
      const ArrayRef<uint32_t> payload = rest.take_front(length);
      if (Error problem = id == LongBlockWrite ? readTransformedBlock(payload, data, end, steps)
                                               : readCommand(id, payload, steps))
        return makeError("at byte {0}, the CDO {1}", byte, toString(std::move(problem)));
      if (const auto *block = std::get_if<BlockWrite>(&steps.back());
          block && (copiedWords += block->words.size()) > data.size())
        return makeError("the transformed CDO's blocks overlap; the file is corrupt");
    }
  }
  // Some releases left the header out of the length, and so cut that many words off the data.
  if (end > data.size() && end != data.size() + kCdoHeaderWords)
    return makeError("the transformed CDO has a block that lies outside its data; the file is cut "
                     "off or corrupt");
  return steps;
}

} // namespace tessera
