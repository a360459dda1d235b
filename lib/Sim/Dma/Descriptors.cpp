#include "Descriptors.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::sim {

uint32_t Descriptors::read(uint32_t offset) const {
  offset -= spec.bd.base;
  return slots[offset / spec.bd.stride].words[offset % spec.bd.stride / kWordBytes];
}

void Descriptors::write(uint32_t offset, uint32_t value) {
  offset -= spec.bd.base;
  Slot &slot = slots[offset / spec.bd.stride];
  slot.words[offset % spec.bd.stride / kWordBytes] = value;
  slot.decoded.reset();
}

static Transfer transferOf(const Descriptor &bd, TileKind kind) {
  Transfer transfer;
  transfer.address = isShim(kind)
                         ? (bd[BdField::AddressMid] << 32 | bd[BdField::Address]) / kWordBytes
                         : bd[BdField::Address];
  transfer.length = bd[BdField::Length];
  transfer.acquireId = bd[BdField::AcquireId];
  transfer.acquireValue = bd[BdField::AcquireValue];
  transfer.releaseId = bd[BdField::ReleaseId];
  transfer.releaseValue = bd[BdField::ReleaseValue];
  transfer.next = bd[BdField::UseNext] ? bd[BdField::NextBd] : -1;
  namespace header = fields::packet_header;
  if (bd[BdField::PacketEnable])
    transfer.header = header::kId.put(bd[BdField::PacketId]) |
                      header::kType.put(bd[BdField::PacketType]) |
                      header::kOutOfOrderBd.put(bd[BdField::OutOfOrderId]);
  transfer.isValid = bd[BdField::Valid];
  transfer.acquires = bd[BdField::AcquireEnable];
  transfer.compresses = bd[BdField::Compression];
  transfer.suppressesTlast = bd[BdField::SuppressTlast];
  return transfer;
}

const Descriptors::Decoded &Descriptors::decoded(int id) const {
  const Slot &slot = slots[id];
  if (!slot.decoded) {
    Descriptor bd =
        spec.bdLayout.decode(llvm::ArrayRef(slot.words).take_front(spec.bdLayout.words()));
    slot.decoded = std::make_unique<Decoded>(
        Decoded{transferOf(bd, spec.kind),
                {AddressWalk(bd, spec.dimensions, false), AddressWalk(bd, spec.dimensions, true)},
                static_cast<uint32_t>(bd[BdField::IterationStep] + 1),
                static_cast<uint32_t>(bd[BdField::IterationWrap])});
  }
  return *slot.decoded;
}

Descriptors::Content Descriptors::content(int id) const {
  const BdLayout::Place &counter = spec.bdLayout.place(BdField::IterationCurrent);
  Content words = slots[id].words;
  words[counter.word] &= ~counter.bits.mask();
  return words;
}

AddressWalk Descriptors::beginWalk(int id, DmaDirection direction) {
  const Decoded &bd = decoded(id);
  const BdLayout::Place &counter = spec.bdLayout.place(BdField::IterationCurrent);
  uint32_t &word = slots[id].words[counter.word];
  uint32_t current = counter.bits.get(word);
  iterated |= uint64_t{current != 0 || bd.lastIteration != 0} << id;
  word = (word & ~counter.bits.mask()) |
         counter.bits.put(current == bd.lastIteration ? 0 : current + 1);
  AddressWalk walk = bd.walks[static_cast<int>(direction)];
  walk.startAt(bd.transfer.address + uint64_t{current} * bd.iterationStep);
  return walk;
}

bool Descriptors::chain(int first, llvm::SmallVectorImpl<int> &ids) const {
  for (int id = first; id >= 0 && id < spec.bds; id = transfer(id).next) {
    if (llvm::is_contained(ids, id))
      return true;
    ids.push_back(id);
  }
  return false;
}

} // namespace tessera::sim
