// The user's names and source lines. Only reports read them, so any entry may be missing.
#pragma once

#include "tessera/Sim/Core.h"

#include <map>

namespace tessera::sim {

struct LockRef {
  TileCoord tile;
  int id = 0;
  bool operator==(const LockRef &) const = default;
};

/// Something on a tile, with the name and the place that the user gave it.
struct NamedPart {
  enum class Kind : uint8_t {
    Core,
    Lock,       ///< `index` is the lock's number on its own tile.
    Buffer,     ///< `index` is its byte address in the tile, and `bytes` its size.
    S2MM,       ///< `index` is the channel; the name is that of its fifo or shim allocation.
    MM2S,       ///< The same.
    Descriptor, ///< `index` is its id.
    PacketFlow, ///< `index` is its packet id, and the tile is a source.
    Function,   ///< Of machine code; `index` and `bytes` are its place in program memory.
  };

  Kind kind = Kind::Core;
  TileCoord tile;
  int index = 0;
  std::string name; ///< Without a sigil.
  SourcePlace place;
  int bytes = 0;
  std::string fifo;        ///< The one that the compiler made this buffer or counting lock for.
  bool countsFree = false; ///< Of a fifo's lock. Otherwise it counts the filled objects.
  bool operator==(const NamedPart &) const = default;
};

/// What the ops of a core may do, on any path.
struct CoreBody {
  std::vector<LockRef> acquired, released;
  bool readsStream = false, writesStream = false;
  bool readsCascade = false, writesCascade = false;
  bool callsFunctions = false; ///< Which may use the stream and the cascade too.
  bool operator==(const CoreBody &) const = default;
};

/// For one `aie.device`.
struct DesignNames {
  std::vector<NamedPart> parts;
  std::map<TileCoord, CoreBody> bodies;

  /// Null if unnamed. A buffer or a function is found by any address inside it.
  const NamedPart *find(NamedPart::Kind kind, TileCoord tile, int index = 0) const;
  /// Null if the core may do anything.
  const CoreBody *bodyOf(TileCoord core) const;
  bool operator==(const DesignNames &) const = default;
};

/// For one runtime sequence.
struct SequenceNames {
  std::vector<SourcePlace> instructions; ///< By position in the instruction stream.
  bool operator==(const SequenceNames &) const = default;
};

} // namespace tessera::sim
