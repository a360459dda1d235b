// Addresses, plain loads and stores, table look-ups, FIFOs and compressed loads.
#include "Meaning.h"
#include "tessera/Cores/Datapath/Convert.h"
#include "tessera/Cores/Datapath/Sparse.h"

#include "llvm/ADT/STLExtras.h"

namespace tessera::machine {
namespace {

using datapath::kVectorBytes;

/// What to add to the pointer. It also moves the counters of a 2D or 3D modifier.
uint32_t takeStride(const Operands &o) {
  struct Dimension {
    uint32_t wrapStride, size, stride, count;
  };
  const datapath::Bytes modifier = o[Offset];
  if (modifier.size() < sizeof(Dimension))
    return o.word(Offset);
  const auto inner = datapath::laneAt<Dimension>(modifier, 0);
  const auto outer =
      modifier.size() > sizeof inner ? datapath::laneAt<Dimension>(modifier, 1) : Dimension{};
  const bool innerWraps = inner.count >= inner.size, outerWraps = outer.count >= outer.size;
  o.put(Counter, innerWraps ? 0 : inner.count + 1);
  o.put(OuterCounter, !innerWraps ? outer.count : outerWraps ? 0 : outer.count + 1);
  return !innerWraps ? inner.stride : outerWraps ? inner.wrapStride : outer.stride;
}

void movePointer(Operands &o) {
  const uint32_t pointer = o.word(Pointer);
  o.put(NewPointer, pointer + takeStride(o));
}

/// The word was loaded where the result goes.
void mergeIntoWord(Operands &o) {
  const unsigned bytes = o.number() / 8;
  llvm::copy(o[A].take_front(bytes), &o[Result][o.note().unalignedAddress % 4 & -bytes]);
}

/// A table has each run of 16 bytes twice, and the four lanes take turns among the copies.
template <unsigned EntryBytes, unsigned Half>
void findEntries(Operands &o) {
  llvm::fill(o[Result], 0);
  for (uint32_t lane = 0; lane < 4; ++lane) {
    const auto address = datapath::laneAt<uint32_t>(o[B], 4 * Half + lane) & kAddressMask;
    o.note().extents[lane] = {(address & ~0x1FU) | lane % 2 << 4 |
                                  ((address & 0x1F) / 2 & -EntryBytes),
                              EntryBytes, static_cast<uint16_t>(8 * lane)};
  }
}

/// One extent for each line, as a run may pass from one memory into the next.
void splitIntoLines(Note &note, uint32_t address, uint32_t bytes) {
  uint16_t done = 0;
  for (Extent &extent : note.extents) {
    const auto part = static_cast<uint16_t>(
        std::min(bytes - done, kVectorBytes - (address + done) % kVectorBytes));
    extent = {(address + done) & kAddressMask, part, done};
    done += part;
  }
}

constexpr uint32_t kFifoBytes = 2 * kVectorBytes;

/// Fetches the rest of the pointer's line if there is room. The FIFO's position in memory is its
/// pointer less what it holds, and a form that adds to that empties it.
template <bool Pops, bool Slides = false>
void advanceLoadFifo(Operands &o) {
  const uint32_t pointer = o.word(Pointer), held = std::min(o.word(Position), kFifoBytes);
  const uint32_t taken = Pops ? o.number() / 8 : 0, line = kVectorBytes - pointer % kVectorBytes;
  const bool runsDry = held + line < taken;
  const uint32_t fetched = held + line > kFifoBytes + taken ? 0
                           : runsDry ? llvm::alignTo(pointer + taken - held, kVectorBytes) - pointer
                                     : line;
  Note &note = o.note();
  note.held = held;
  note.moved = fetched;
  splitIntoLines(note, pointer, fetched);
  const bool empties = o.has(Offset) || (Slides && Pops);
  const uint32_t stride = takeStride(o);
  o.put(NewPointer, empties ? pointer - held + taken + stride : pointer + fetched);
  o.put(NewPosition, empties ? 0 : held + fetched - taken);
  o.put(Flags, runsDry && !Slides);
}

template <bool Pops>
void drainLoadFifo(Operands &o) {
  const Note &note = o.note();
  std::array<uint8_t, kFifoBytes + kStagingBytes> queue{};
  llvm::copy(o[A].take_front(note.moved),
             llvm::copy(o[Buffer].take_front(note.held), queue.begin()));
  datapath::Bytes taken = llvm::ArrayRef(queue).take_front(Pops ? o.number() / 8 : 0);
  std::copy_n(taken.end(), kFifoBytes, o[NewBuffer].begin());
  std::copy_n(queue.begin(), o[NewExtra].size(), o[NewExtra].begin());

  datapath::Result result = o[Result];
  if (taken.size() >= kVectorBytes + datapath::kSparseMaskBytes) {
    llvm::copy(taken.take_front(datapath::kSparseMaskBytes),
               result.end() - datapath::kSparseMaskBytes);
    taken = taken.drop_front(datapath::kSparseMaskBytes);
  }
  if (taken.size() > kVectorBytes)
    datapath::loadBlocks(taken, kVectorBytes / (taken.size() - kVectorBytes), result);
  else
    llvm::copy(taken, result.begin());
}

/// `r30` comes after `lfe`. Its step only says how the hardware keeps its place between windows.
template <bool Pops>
void drainSlidingWindow(Operands &o) {
  constexpr uint32_t kWholeLine = kVectorBytes - 1;
  if (const uint32_t mask = o.word(C) & kWholeLine; mask != kWholeLine)
    o.core.meetMode(o.step.address, datapath::Support::Unknown, "the mask " + llvm::Twine(mask));
  drainLoadFifo<Pops>(o);
}

/// A push writes the lines that it completes, and a flush all that is left.
template <bool Pushes>
void advanceStoreFifo(Operands &o) {
  const uint32_t pointer = o.word(Pointer), held = std::min(o.word(Position), kVectorBytes);
  const uint32_t total = held + (Pushes ? o.number() / 8 : 0);
  const uint32_t kept = Pushes ? std::min(total, (pointer + total) % kVectorBytes) : 0;
  Note &note = o.note();
  note.held = held;
  note.moved = total - kept;
  splitIntoLines(note, pointer, note.moved);
  o.put(NewPointer, pointer + note.moved + takeStride(o));
  o.put(NewPosition, kept);
}

/// It also converts floats or blocks of eight, if the form has a rounding mode.
void fillStoreFifo(Operands &o) {
  const Note &note = o.note();
  const datapath::Result queue = o[Result];
  llvm::fill(queue, 0);
  llvm::copy(o[Buffer].take_front(note.held), queue.begin());
  datapath::Bytes source = o[A];
  if (source.size() <= kVectorBytes) {
    llvm::copy(source, &queue[note.held]);
  } else {
    const unsigned sharedBy = kVectorBytes / (o.number() / 8 - kVectorBytes);
    std::array<uint8_t, datapath::kBlockVectorBytes> blocks;
    if (o.has(Rounding)) {
      datapath::toBlocks(source, sharedBy, roundingOf(o), blocks);
      source = blocks;
    }
    datapath::storeBlocks(source, sharedBy, queue.drop_front(note.held));
  }
  llvm::fill(o[NewBuffer], 0);
  llvm::copy(queue.drop_front(note.moved).take_front(kVectorBytes), o[NewBuffer].begin());
}

// AIE2's decompressor has a hidden buffer. Here `dp` holds the address of the next record instead,
// which is read whole when it is needed.

template <bool Resets>
void findRecord(Operands &o) {
  if (Resets)
    o.put(Cursor, o.word(Pointer));
  splitIntoLines(o.note(), o.word(Cursor),
                 o.has(Result) ? datapath::CompressedRecord::kMostBytes : 0);
  o.put(Flags, 0);
}

template <bool Pops>
void decodeRecord(Operands &o) {
  const datapath::Bytes bytes = o[A].take_front(datapath::CompressedRecord::kMostBytes);
  const datapath::CompressedRecord record =
      o.number() ? datapath::decompressSparse(bytes, o.number() == 16 ? 2 : 1, o[Result])
                 : datapath::decompress(bytes, o[Result]);
  o.put(Cursor, o.word(Cursor) + (Pops ? record.bytes : 0));
  o.put(Flags, record.isTooDense);
}

constexpr uint8_t kCursorStage = 6;

constexpr Meaning kMemoryMeanings[] = {
    {"padda paddb padds paddxm", nullptr, "", movePointer},
    {"lda lda.tm vlda vlda.N vldb vldb.N st st.tm vst vst.N", copySource},
    {"st.N", mergeIntoWord},
    {"vldb.4x16.lo", nullptr, "", findEntries<2, 0>, 1, 4},
    {"vldb.4x16.hi", nullptr, "", findEntries<2, 1>, 1, 4},
    {"vldb.4x32.lo", nullptr, "", findEntries<4, 0>, 1, 4},
    {"vldb.4x32.hi", nullptr, "", findEntries<4, 1>, 1, 4},
    {"vldb.4x64.lo", nullptr, "", findEntries<8, 0>, 1, 4},
    {"vldb.4x64.hi", nullptr, "", findEntries<8, 1>, 1, 4},
    {"vlda.fill.N vldb.fill.N", drainLoadFifo<false>, "", advanceLoadFifo<false>, 1, 1},
    {"vlda.pop.N vldb.pop.N", drainLoadFifo<true>, "", advanceLoadFifo<true>, 1, 3},
    {"vldb.fillx.N", drainSlidingWindow<false>, "", advanceLoadFifo<false, true>, 1, 1},
    {"vldb.popx.N", drainSlidingWindow<true>, "", advanceLoadFifo<true, true>, 1, 2},
    {"vst.push.N vst.push.N.conv.bfp16ebs8.fp32 vst.push.N.conv.bfp16ebs16.fp32 "
     "vst.push.N.conv.bfp16ebs16.ebs8",
     fillStoreFifo, "", advanceStoreFifo<true>, 1, 3},
    {"vst.flush.N vst.flush.N.conv", fillStoreFifo, "", advanceStoreFifo<false>, 1, 2},
    {"vldb.compr.reset vldb.sparse.reset.N", nullptr, "", findRecord<true>, kCursorStage, 1},
    {"vldb.compr.fill vldb.sparse.fill.N", nullptr, "", findRecord<false>, kCursorStage, 1},
    {"vldb.compr.peek vldb.sparse.peek.N", decodeRecord<false>, "", findRecord<false>, kCursorStage,
     2},
    {"vldb.compr.pop vldb.sparse.pop.N", decodeRecord<true>, "", findRecord<false>, kCursorStage,
     2},
};

} // namespace

void findAddress(Operands &o) {
  const uint32_t pointer = o.word(Pointer), moved = pointer + takeStride(o);
  o.note().aimAt(o.has(NewPointer) ? pointer : moved, o.step.accessBytes);
  o.put(NewPointer, moved);
}

void copySource(Operands &o) {
  const datapath::Result result = o[Result];
  std::fill(llvm::copy(o[A].take_front(result.size()), result.begin()), result.end(), 0);
}

llvm::ArrayRef<Meaning> memoryMeanings() { return kMemoryMeanings; }

} // namespace tessera::machine
