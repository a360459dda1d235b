#include "tessera/Targets/Core/Memory.h"

#include "tessera/Dialect/Queries.h"
#include "tessera/Targets/Core/Outline.h"

using namespace mlir;

namespace tessera {

FailureOr<CoreMemory> CoreMemory::of(aie::DeviceOp device) {
  for (auto core : device.getOps<aie::CoreOp>())
    if (failed(requirePlaced(core)))
      return failure();
  CoreMemory memory;
  const int64_t capacity = device.getTarget().spec(TileKind::Core).memoryBytes;
  for (auto buffer : device.getOps<aie::BufferOp>()) {
    const std::optional<TileCoord> owner = coordOf(buffer.getTile());
    if (kindOf(buffer.getTile()) != TileKind::Core)
      continue;
    if (!owner || !buffer.getAddress())
      return buffer.emitOpError("has no address yet; run aie-assign-buffer-addresses first");
    const int64_t address = *buffer.getAddress();
    const int64_t bytes = bytesOf(buffer.getType()).value_or(0);
    if (address < 0 || bytes > capacity - address)
      return buffer.emitOpError() << "takes " << bytes << " bytes from address " << address
                                  << ", but the tile has only " << capacity;
    const std::string symbol = buffer.getSymName()
                                   ? buffer.getSymName()->str()
                                   : llvm::formatv("_unnamed_{0}_{1}_{2}", owner->col, owner->row,
                                                   memory.tiles[*owner].size());
    memory.tiles[*owner].push_back(
        {buffer, symbol, *owner, static_cast<uint32_t>(address), static_cast<uint32_t>(bytes)});
  }
  for (auto &[owner, buffers] : memory.tiles) {
    llvm::sort(buffers, [](const PlacedBuffer &a, const PlacedBuffer &b) {
      return std::tie(a.address, a.symbol) < std::tie(b.address, b.symbol);
    });
    for (auto [index, buffer] : llvm::enumerate(buffers))
      memory.places[buffer.op] = {owner, index};
  }
  return memory;
}

ArrayRef<PlacedBuffer> CoreMemory::buffersOn(TileCoord owner) const {
  const auto entry = tiles.find(owner);
  return entry == tiles.end() ? ArrayRef<PlacedBuffer>() : ArrayRef(entry->second);
}

const PlacedBuffer *CoreMemory::find(aie::BufferOp buffer) const {
  const auto entry = places.find(buffer);
  return entry == places.end() ? nullptr : &buffersOn(entry->second.first)[entry->second.second];
}

} // namespace tessera
