// The table of devices. A new part of a known architecture needs one row here and nothing else.
#include "tessera/Device/Device.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace tessera {
namespace {

constexpr uint64_t kAllColumns = ~uint64_t{0};

constexpr uint64_t columns(std::initializer_list<int> numbers) {
  uint64_t bits = 0;
  for (int number : numbers)
    bits |= uint64_t{1} << number;
  return bits;
}

constexpr Capabilities kNpu{
    .hasCommandProcessor = true, .loadsContainers = true, .isSimulated = true};
constexpr Capabilities kVersal;

// clang-format off
constexpr Device kDevices[] = {
  // Name, enum value, architecture, columns, rows, mem tile rows, NoC columns,
  // capabilities, silicon columns, first physical column.
  {"xcvc1902",   1, Arch::AIE1,  50,  9, 0,
   columns({2, 3, 6, 7, 10, 11, 18, 19, 26, 27, 34, 35, 42, 43, 46, 47}), kVersal, 50, 0},
  {"xcve2302",   2, Arch::AIE2,  17,  4, 1, columns({2, 3, 6, 7, 10, 11}), kVersal, 17, 0},
  {"xcve2802",   3, Arch::AIE2,  38, 11, 2,
   columns({2, 3, 6, 7, 14, 15, 22, 23, 30, 31, 34, 35}), kVersal, 38, 0},
  {"npu1",       4, Arch::AIE2,   4,  6, 1, kAllColumns, kNpu, 4, 1},
  {"npu1_1col",  5, Arch::AIE2,   1,  6, 1, kAllColumns, kNpu, 4, 1},
  {"npu1_2col",  6, Arch::AIE2,   2,  6, 1, kAllColumns, kNpu, 4, 1},
  {"npu1_3col",  7, Arch::AIE2,   3,  6, 1, kAllColumns, kNpu, 4, 1},
  {"npu2",       8, Arch::AIE2P,  8,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_1col",  9, Arch::AIE2P,  1,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_2col", 10, Arch::AIE2P,  2,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_3col", 11, Arch::AIE2P,  3,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_4col", 12, Arch::AIE2P,  4,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_5col", 13, Arch::AIE2P,  5,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_6col", 14, Arch::AIE2P,  6,  6, 1, kAllColumns, kNpu, 8, 0},
  {"npu2_7col", 15, Arch::AIE2P,  7,  6, 1, kAllColumns, kNpu, 8, 0},
  // No source confirms this enum value; it is the next free one.
  {"xcve3858",  16, Arch::AIE2PS, 36, 7, 2, kAllColumns, {.hasCommandProcessor = true, .loadsContainers = true}, 36, 0},
};
// clang-format on

template <typename Predicate>
const Device *findDevice(Predicate matches) {
  const Device *found = find_if(kDevices, matches);
  return found == std::end(kDevices) ? nullptr : found;
}

} // namespace

ArrayRef<Device> Device::all() { return kDevices; }

const Device *Device::named(StringRef name) {
  return findDevice([&](const Device &device) { return device.name == name; });
}

const Device *Device::withEnumValue(int value) {
  return findDevice([&](const Device &device) { return device.enumValue == value; });
}

} // namespace tessera
