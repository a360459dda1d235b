#include "tessera/Sim/Names.h"

namespace tessera::sim {

const NamedPart *DesignNames::find(NamedPart::Kind kind, TileCoord tile, int index) const {
  for (const NamedPart &part : parts)
    if (part.kind == kind && part.tile == tile && part.index <= index &&
        index - part.index < std::max(part.bytes, 1))
      return &part;
  return nullptr;
}

const CoreBody *DesignNames::bodyOf(TileCoord core) const {
  const auto found = bodies.find(core);
  return found == bodies.end() ? nullptr : &found->second;
}

} // namespace tessera::sim
