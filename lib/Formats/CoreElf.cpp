#include "tessera/Formats/CoreElf.h"

#include "StackNeed.h"
#include "tessera/Formats/ControlElf.h"
#include "tessera/Support/Error.h"

using namespace llvm;

namespace tessera {

Expected<CoreElf> readCoreElf(StringRef bytes) {
  Expected<ElfContents> contents = ElfContents::read(bytes);
  if (!contents)
    return contents.takeError();
  if (contents->header.e_type != ELF::ET_EXEC || elfKindOf(bytes) != ElfKind::Core)
    return makeError("the ELF file is not a core's linked program");
  CoreElf elf;
  for (const auto &segment : contents->segments) {
    if (segment.p_type != ELF::PT_LOAD || segment.p_memsz == 0)
      continue;
    StringRef data = bytes.substr(segment.p_offset, segment.p_filesz);
    if (data.size() != segment.p_filesz || segment.p_filesz > segment.p_memsz)
      return makeError("the ELF file is cut off or corrupt: it lacks bytes of the segment at {0:x}",
                       segment.p_paddr.value());
    elf.segments.push_back({segment.p_paddr, segment.p_memsz, data.str()});
  }
  if (elf.segments.empty())
    return makeError("the ELF file has nothing to load");
  if (Error problem = measureStack(*contents).moveInto(elf.stack))
    return problem;
  return elf;
}

Expected<std::vector<MemoryImage>> loadCoreElf(const CoreElf &elf, const Device &device,
                                               TileCoord tile) {
  const TileSpec &spec = device.spec(tile);
  SmallVector<Window, 4> windows = device.coreWindows(tile);
  std::vector<MemoryImage> images;
  for (const CoreElf::Segment &segment : elf.segments) {
    uint64_t end = uint64_t{segment.address} + segment.sizeBytes;
    std::string bytes = segment.bytes;
    if (segment.address < device.archSpec().coreWindowBase) {
      if (end > static_cast<uint64_t>(spec.programBytes))
        return makeError("its program takes {0} bytes, but program memory holds {1}; unroll or "
                         "inline less, or split the work between cores",
                         end, spec.programBytes);
      bytes.resize(alignTo(end, kWordBytes) - segment.address);
      images.push_back(
          {device.address(tile, spec.programOffset + segment.address), std::move(bytes)});
      continue;
    }
    const Window *window = find_if(windows, [&](const Window &candidate) {
      return segment.address >= candidate.addressBase &&
             end <= candidate.addressBase + spec.memoryBytes;
    });
    if (window == windows.end())
      return makeError("its {0} bytes of static data at {1:x} do not lie inside a memory that it "
                       "reaches; link the program for this tile, with less data",
                       segment.sizeBytes, segment.address);
    bytes.resize(segment.sizeBytes);
    images.push_back(
        {device.address(window->owner, segment.address - window->addressBase), std::move(bytes)});
  }
  return images;
}

} // namespace tessera
