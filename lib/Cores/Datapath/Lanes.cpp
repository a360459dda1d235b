#include "tessera/Cores/Datapath/Lanes.h"

#include "llvm/Support/MathExtras.h"

namespace tessera::datapath {
namespace {

template <typename Signed>
void readAs(Bytes bytes, bool isSigned, Numbers &numbers) {
  const int64_t kept = isSigned ? -1 : static_cast<int64_t>(std::make_unsigned_t<Signed>(-1));
  for (unsigned i = 0; i < bytes.size() / sizeof(Signed); ++i)
    numbers[i] = laneAt<Signed>(bytes, i) & kept;
}

template <typename T>
void writeAs(const Numbers &numbers, Result bytes) {
  for (unsigned i = 0; i < bytes.size() / sizeof(T); ++i)
    setLane(bytes, i, static_cast<T>(numbers[i]));
}

} // namespace

unsigned readLanes(Bytes bytes, Lane lane, Numbers &numbers) {
  const unsigned count = lane.countIn(bytes);
  switch (lane.bits) {
  case 4:
    for (unsigned i = 0; i < count; ++i) {
      const unsigned nibble = bytes[i / 2] >> (i % 2 * 4) & 0xF;
      numbers[i] = lane.isSigned ? llvm::SignExtend64<4>(nibble) : nibble;
    }
    break;
  case 8:
    readAs<int8_t>(bytes, lane.isSigned, numbers);
    break;
  case 16:
    readAs<int16_t>(bytes, lane.isSigned, numbers);
    break;
  case 32:
    readAs<int32_t>(bytes, lane.isSigned, numbers);
    break;
  default:
    readAs<int64_t>(bytes, lane.isSigned, numbers);
  }
  return count;
}

void writeLanes(const Numbers &numbers, unsigned bits, Result bytes) {
  switch (bits) {
  case 4:
    for (size_t i = 0; i < bytes.size(); ++i)
      bytes[i] = (numbers[2 * i] & 0xF) | (numbers[2 * i + 1] & 0xF) << 4;
    break;
  case 8:
    writeAs<uint8_t>(numbers, bytes);
    break;
  case 16:
    writeAs<uint16_t>(numbers, bytes);
    break;
  case 32:
    writeAs<uint32_t>(numbers, bytes);
    break;
  default:
    writeAs<uint64_t>(numbers, bytes);
  }
}

} // namespace tessera::datapath
