// Loads and stores.
#include "Oracles.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::machine::trial {
namespace {

constexpr llvm::StringLiteral kPointer = "ptr|sp|p2";

int64_t strideOf(Trial &t) {
  if (!t.has("mod.dc"))
    return t.word("mod|dj|imm");
  const int first = t.registerOf("mod")[1] - '0';
  for (const int n : says(t, ".3d") ? std::vector{first, first + 4} : std::vector{first}) {
    const auto part = [&](const char *name) { return "=" + (name + std::to_string(n)); };
    if (t.word(part("dc")) < t.word(part("dn"))) {
      t.expect(part("dc"), t.word(part("dc")) + 1);
      return t.word(part("dj"));
    }
    t.expect(part("dc"), 0);
  }
  return t.word("=m" + std::to_string(first));
}

uint32_t addressOf(Trial &t) {
  const uint32_t moved = (t.word(kPointer) + strideOf(t)) % 0x100000;
  const bool movesAfter = says(t, "],");
  if (movesAfter)
    t.expect(kPointer, moved);
  const uint32_t size = t.form.memory.empty() ? 1 : t.form.memory[0].bytes;
  return (movesAfter ? t.word(kPointer) : moved) / size * size;
}

void loading(Trial &t) {
  Bytes bytes = t.load(addressOf(t), t.form.memory[0].bytes);
  if (bytes.size() < 4)
    bytes = bytesOf(lanesOf(bytes, numberIn(t), isSigned(t)), 32);
  t.expect("dst", converted(t, bytes, t.sizeOf("dst")));
}

void storing(Trial &t) {
  const size_t size = t.form.memory[0].bytes;
  t.expectMemory(addressOf(t), partOf(converted(t, t.get("src"), size), 0, size));
}

void busAccess(Trial &t) {
  t.give("ptr", 0xA0000);
  const uint32_t offset = addressOf(t) - 0x80000;
  t.expect("dst", kBusWord + offset);
  if (t.has("src"))
    t.deeds = {llvm::formatv("write {0:x} {1:x}", offset, t.word("src"))};
}

void tableLoad(Trial &t) {
  const int entry = numberIn(t, 1) / 8;
  Lanes addresses;
  Bytes entries;
  for (int lane = 0; lane < 8; ++lane) {
    const int run = t.pick(0, 999), place = t.pick(0, 16 / entry - 1);
    addresses.push_back(kMemoryBase + 32 * run + 2 * entry * place);
    entries = entries + t.load(kMemoryBase + 32 * run + 16 * (lane % 2) + entry * place, entry) +
              Bytes(8 - entry);
  }
  t.give("src", bytesOf(addresses, 32));
  t.expect("dst", partOf(entries, says(t, ".hi") ? 32 : 0, 32));
}

/// Between a register's 64 bytes and 8 exponents, and runs that each follow their exponent.
Bytes asStored(const Bytes &blocks, int sharedBy) {
  Bytes stored;
  for (int first = 0; first < 64; first += sharedBy)
    stored = stored + Bytes{blocks[64 + first / 8]} + partOf(blocks, first, sharedBy);
  return stored;
}

void loadFifo(Trial &t) {
  // The FIFO holds the 40 bytes before an aligned pointer.
  const uint32_t size = says(t, "pop") ? numberIn(t) / 8 : 0, held = 40, pointer = 0x70000;
  const int sharedBy = size == 68 ? 16 : 8;
  Bytes value = t.randomBytes(size % 16 ? 72 : 64), stored = value;
  if (size % 16) {
    for (int block = 0; sharedBy == 16 && block < 8; block += 2)
      value[65 + block] = value[64 + block];
    stored = asStored(value, sharedBy);
  }
  if (size >= 80) {
    const Bytes mask = t.randomBytes(16);
    value = value + mask;
    stored = mask + stored;
  }
  t.giveMemory(pointer - held, stored);
  t.give("ptr", pointer);
  t.give("ptr.pos", held);
  t.give("r30", 63);
  t.give("ptr.lf", t.load(pointer - held, held));
  const bool empties = t.has("mod") || says(t, "popx");
  t.expect("dst", value);
  t.expect("ptr", empties ? pointer - held + size + strideOf(t) : pointer + 64);
  t.expect("ptr.pos", empties ? 0 : held + 64 - size);
  t.expect("ptr.lf", t.load(pointer - held + size, held + 64 - size));
  t.expect("lfe", t.load(pointer - held, 64));
}

void storeFifo(Trial &t) {
  const uint32_t held = 20, pointer = 0x70008;
  const int sharedBy = numberIn(t) == 544 ? 16 : 8;
  t.give("p2", pointer);
  t.give("r26", held);
  Bytes queue = partOf(t.get("sf"), 0, held);
  if (says(t, "push"))
    queue = queue + (numberIn(t) == 512 ? t.get("src")
                     : says(t, "conv")  ? asStored(blocksOf(giveBlockSource(t), sharedBy), sharedBy)
                                        : asStored(t.get("src"), sharedBy));
  const uint32_t written = says(t, "push") ? 56 : held;
  t.expectMemory(pointer, partOf(queue, 0, written));
  t.expect("p2", pointer + written + strideOf(t));
  t.expect("r26", queue.size() - written);
  t.expect("sf", partOf(queue, written, queue.size() - written));
}

void compressedLoad(Trial &t) {
  constexpr uint32_t kRecord = 0x7003C;
  const bool isSparse = says(t, "sparse"), isWide = numberIn(t) == 16;
  const Bytes record = !isSparse ? Bytes{0x05, 0, 0, 0x80, 1, 2, 3}
                       : isWide  ? Bytes{0xC3, 0x20, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5}
                                 : Bytes{0x49, 0x02, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4};
  t.giveMemory(kRecord, record);
  t.give("dp", kRecord);
  if (!isSparse)
    t.expect("dst", Bytes{1, 0, 2} + Bytes(28) + Bytes{3});
  else
    t.expect("dst", (isWide ? Bytes{1, 2, 3, 4, 0, 0, 0, 5} : Bytes{1, 2, 0, 3, 4, 0, 0, 0}) +
                        Bytes(24) + partOf(record, 0, 8));
  if (says(t, "pop"))
    t.expect("dp", kRecord + (record.size() + 3) / 4 * 4);
  if (says(t, "reset"))
    t.expect("dp", t.word("ptr"));
}

constexpr Oracle kMemoryOracles[] = {
    {"padd", [](Trial &t) { addressOf(t); }},
    {"(lda|st)\\.tm", busAccess},
    {"vldb\\.4x", tableLoad},
    {"vld[ab]\\.(fill|pop)", loadFifo},
    {"vst\\.(push|flush)", storeFifo},
    {"vldb\\.(compr|sparse)", compressedLoad},
    {"v?ld[ab]", loading},
    {"v?st", storing},
};

} // namespace

llvm::ArrayRef<Oracle> memoryOracles() { return kMemoryOracles; }

} // namespace tessera::machine::trial
