// Bit fields of the registers and stream words that are the same on every kind of tile.
#pragma once

#include <bit>
#include <cstdint>

namespace tessera {

/// A run of bits in a word. A width of 0 stands for a field that does not exist.
struct BitField {
  uint8_t low = 0;
  uint8_t width = 0;

  constexpr uint32_t max() const { return static_cast<uint32_t>((uint64_t{1} << width) - 1); }
  constexpr uint32_t mask() const { return max() << low; }
  constexpr uint32_t get(uint32_t word) const { return word >> low & max(); }
  /// The caller has checked that the value fits.
  constexpr uint32_t put(uint32_t value) const { return (value & max()) << low; }
};

/// Sets bit 31 so that the word has an odd number of ones.
constexpr uint32_t withOddParity(uint32_t word) {
  word &= 0x7FFFFFFF;
  return std::popcount(word) % 2 ? word : word | 0x80000000;
}

namespace fields {

namespace lock {
constexpr BitField kValue{0, 6};
} // namespace lock

namespace channel_control {
constexpr BitField kEnable{0, 1}; // AIE1 only.
constexpr BitField kReset{1, 1};  // On a shim, this bit pauses memory requests instead.
constexpr BitField kPauseStream{2, 1};
constexpr BitField kOutOfOrder{3, 1};
constexpr BitField kCompression{4, 1};
constexpr BitField kControllerId{8, 8};
/// The part of the controller id that a packet id fills.
constexpr BitField kControllerPacketId{8, 5};
constexpr BitField kFinishOnTlast{16, 2};
} // namespace channel_control

namespace task_queue {
constexpr BitField kFirstBd{0, 6}; // Four bits except on a mem tile.
constexpr BitField kRepeat{16, 8};
constexpr BitField kIssueToken{31, 1};
} // namespace task_queue

namespace channel_status {
constexpr BitField kState{0, 2};
constexpr BitField kStalledOnAcquire{2, 1};
constexpr BitField kStalledOnRelease{3, 1};
constexpr BitField kStalledOnStream{4, 1};
constexpr BitField kStalledOnToken{5, 1};
constexpr BitField kQueueOverflow{18, 1};
constexpr BitField kBusy{19, 1};
constexpr BitField kTasksWaiting{20, 3};
/// The top bit of kTasksWaiting.
constexpr BitField kQueueFull{22, 1};
constexpr BitField kCurrentBd{24, 6};
} // namespace channel_status

namespace switch_master {
constexpr BitField kSlave{0, 5};   // In circuit mode.
constexpr BitField kArbiter{0, 3}; // In packet mode.
constexpr BitField kSelects{3, 4}; // In packet mode: one bit per master select.
constexpr BitField kDropHeader{7, 1};
constexpr BitField kPacketMode{30, 1};
constexpr BitField kEnable{31, 1};
} // namespace switch_master

namespace switch_slave {
constexpr BitField kPacketMode{30, 1};
constexpr BitField kEnable{31, 1};
} // namespace switch_slave

namespace switch_slot {
constexpr BitField kArbiter{0, 3};
constexpr BitField kSelect{4, 2};
constexpr BitField kEnable{8, 1};
constexpr BitField kMask{16, 5};
constexpr BitField kId{24, 5};
} // namespace switch_slot

namespace core_control {
constexpr BitField kEnable{0, 1};
constexpr BitField kReset{1, 1};
} // namespace core_control

namespace cascade_control {
constexpr BitField kInputFromWest{0, 1};
constexpr BitField kOutputToEast{1, 1};
} // namespace cascade_control

namespace packet_header {
constexpr BitField kId{0, 5};
constexpr BitField kOutOfOrderBd{5, 6};
constexpr BitField kType{12, 3};
constexpr BitField kSourceRow{16, 5};
constexpr BitField kSourceCol{21, 7};
} // namespace packet_header

/// The word that follows the header of a control packet.
namespace control_word {
constexpr BitField kOffset{0, 20};
constexpr BitField kWordsLessOne{20, 2};
constexpr BitField kOpcode{22, 2};
constexpr BitField kReplyId{24, 5};
} // namespace control_word

} // namespace fields
} // namespace tessera
