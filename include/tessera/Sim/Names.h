// The user's names and source lines. Only reports read them, so any entry may be missing.
#pragma once

#include "tessera/Sim/Core.h"

#include "llvm/Support/JSON.h"

namespace tessera::sim {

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
  };

  Kind kind = Kind::Core;
  TileCoord tile;
  int index = 0;
  std::string name; ///< Without a sigil.
  SourcePlace place;
  int bytes = 0;
  bool operator==(const NamedPart &) const = default;
};

/// For one `aie.device`.
struct DesignNames {
  std::vector<NamedPart> parts;

  /// Null if unnamed. A buffer is found by any address inside it.
  const NamedPart *find(NamedPart::Kind kind, TileCoord tile, int index = 0) const;
  bool operator==(const DesignNames &) const = default;
};

/// For one runtime sequence.
struct SequenceNames {
  std::vector<SourcePlace> instructions; ///< By position in the instruction stream.
  bool operator==(const SequenceNames &) const = default;
};

/// Both kinds of names, as they are kept beside a design's binaries.
struct NameTable {
  static constexpr int kVersion = 1;

  DesignNames design;
  SequenceNames sequence;

  llvm::json::Value toJson() const;
  /// Refuses another version.
  static llvm::Expected<NameTable> parse(llvm::StringRef json);
  bool operator==(const NameTable &) const = default;
};

} // namespace tessera::sim
