// The locks and buffers of a session's array, by place and by the user's names.
#include "tessera/Runtime/Session.h"

#include "tessera/Support/Error.h"

namespace tessera {

static llvm::Error checkTileExists(const Device &device, TileCoord tile) {
  if (device.contains(tile))
    return llvm::Error::success();
  return makeError("{0} has no tile {1}", device.name, tile);
}

llvm::Expected<const sim::NamedPart &> Session::find(sim::NamedPart::Kind kind,
                                                     llvm::StringRef name) const {
  const llvm::StringRef noun = kind == sim::NamedPart::Kind::Lock ? "lock" : "buffer";
  const sim::NamedPart *found = nullptr;
  bool isAmbiguous = false;
  for (const auto &[id, image] : program->images)
    for (const sim::NamedPart &part : image.names.parts) {
      if (part.kind != kind || name.empty() || part.name != name)
        continue;
      if (id == namingImage)
        return part;
      isAmbiguous |= found && (found->tile != part.tile || found->index != part.index ||
                               found->bytes != part.bytes);
      found = &part;
    }
  if (!found)
    return makeError("the design has no {0} named '{1}'", noun, name);
  if (isAmbiguous)
    return makeError("several devices have a {0} named '{1}'; ask for it by its tile", noun, name);
  return *found;
}

llvm::Expected<int> Session::lock(TileCoord tile, int id) const {
  const Device &device = *program->device;
  if (llvm::Error error = checkTileExists(device, tile))
    return error;
  const TileSpec &spec = device.spec(tile);
  if (id < 0 || id >= spec.locks)
    return makeError("tile {0} has no lock {1}; it has {2}", tile, id, spec.locks);
  return static_cast<int>(simulator.peek(device.address(tile, spec.lockValue[id])));
}

llvm::Expected<int> Session::lock(llvm::StringRef name) const {
  llvm::Expected<const sim::NamedPart &> part = find(sim::NamedPart::Kind::Lock, name);
  if (!part)
    return part.takeError();
  return lock(part->tile, part->index);
}

llvm::Expected<llvm::MutableArrayRef<uint8_t>> Session::buffer(TileCoord tile, uint32_t address,
                                                               uint32_t bytes) {
  if (llvm::Error error = checkTileExists(*program->device, tile))
    return error;
  const llvm::MutableArrayRef<uint8_t> memory = simulator.memory(tile);
  if (uint64_t{address} + bytes > memory.size())
    return makeError("{0} bytes at {1:x} do not lie in the memory of tile {2}, which has {3}",
                     bytes, address, tile, memory.size());
  return memory.slice(address, bytes);
}

llvm::Expected<llvm::MutableArrayRef<uint8_t>> Session::buffer(llvm::StringRef name) {
  llvm::Expected<const sim::NamedPart &> part = find(sim::NamedPart::Kind::Buffer, name);
  if (!part)
    return part.takeError();
  return buffer(part->tile, part->index, part->bytes);
}

} // namespace tessera
