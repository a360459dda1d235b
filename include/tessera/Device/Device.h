// The devices: one table row each, over a table of architectures.
#pragma once

#include "tessera/Device/Basics.h"
#include "tessera/Device/TileSpec.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace tessera {

/// One way through the shim mux, between a DMA, NoC or PL port and a South port of the switch.
struct ShimMuxPath {
  PortSide side; ///< Of the switch's port: Slave leads into the array.
  Port outer;
  int southChannel = 0;
  uint32_t offset = 0; ///< Of the mux or demux register.
  BitField field;      ///< Of width 0 when the path is hard-wired.
  uint32_t value = 0;
};

struct ArchSpec {
  Arch arch = Arch::AIE2;
  llvm::StringRef triple; ///< Of the cores' LLVM IR, and the prefix of their intrinsics.
  int rowShift = 0;
  int colShift = 0;
  uint32_t coreWindowBase = 0; ///< The South window's address; West, North and East follow.
  int stackAlignment = 0;
  int cascadeBits = 0;
  int maxBurstBytes = 0;
  int generation = 0; ///< As an instruction stream's header has it; 0 if there is no such stream.
  bool hasBlockFloats = false;
  int compressionMaskWords = 1; ///< A DMA compresses groups of one byte for each bit of the mask.
  llvm::ArrayRef<ShimMuxPath> shimMux;
  std::array<TileSpec, 4> tiles; ///< By TileKind.
};

/// How a core or a DMA names the memory and the locks of some tile.
struct Window {
  TileCoord owner;
  uint32_t addressBase = 0; ///< In bytes.
  int lockBase = 0;
};

struct TileOffset {
  TileCoord tile;
  uint32_t offset = 0;
};

/// What surrounds the array.
struct Capabilities {
  /// It runs runtime sequences, and takes the tokens of tasks.
  bool hasCommandProcessor = false;
  /// Its driver loads PDIs, xclbins and ELFs.
  bool loadsContainers = false;
  bool isSimulated = false;
};

struct Device {
  llvm::StringRef name;
  int enumValue = 0; ///< In the generic form of `aie.device`.
  Arch arch = Arch::AIE2;
  int cols = 0;
  int rows = 0;
  int memRows = 0;
  uint64_t nocColumns = 0; ///< One bit per column.
  Capabilities capabilities;
  int siliconCols = 0;      ///< How many columns a partition may be placed among.
  int firstPhysicalCol = 0; ///< What headers made by the hardware call column 0.

  static llvm::ArrayRef<Device> all();
  /// Null if unknown. Only today's names: the parser translates older ones.
  static const Device *named(llvm::StringRef name);
  static const Device *withEnumValue(int value);

  const ArchSpec &archSpec() const;
  /// Counting locks, task queues and tokens came with AIE2.
  bool isAie1() const { return arch == Arch::AIE1; }
  bool contains(TileCoord tile) const {
    return tile.col >= 0 && tile.col < cols && tile.row >= 0 && tile.row < rows;
  }
  int firstCoreRow() const { return 1 + memRows; }
  int tileCount() const { return cols * rows; }
  /// A dense number for flat arrays, column by column.
  int indexOf(TileCoord tile) const { return tile.col * rows + tile.row; }
  TileCoord tileAt(int index) const { return {index / rows, index % rows}; }
  llvm::SmallVector<TileCoord> tilesOfKind(TileKind kind) const;

  // The functions below take tiles that the device contains.

  TileKind kindOf(TileCoord tile) const;
  const TileSpec &spec(TileKind kind) const { return archSpec().tiles[static_cast<int>(kind)]; }
  const TileSpec &spec(TileCoord tile) const { return spec(kindOf(tile)); }

  uint32_t tileSpaceBytes() const { return 1U << archSpec().rowShift; }
  uint32_t address(TileCoord tile, uint32_t offset) const;
  /// The tile may lie off the device.
  TileOffset splitAddress(uint32_t address) const;

  /// The memory modules that a core reaches, its own included, by rising address.
  llvm::SmallVector<Window, 4> coreWindows(TileCoord core) const;
  std::optional<Window> coreWindow(TileCoord core, TileCoord owner) const;
  /// The same for a tile's DMA, on a channel that TileSpec::reachesNeighbours.
  llvm::SmallVector<Window, 4> dmaWindows(TileCoord dma) const;
  std::optional<Window> dmaWindow(TileCoord dma, TileCoord owner) const;

  /// How many ports of the bundle lead somewhere on this device.
  int portCount(TileCoord tile, PortSide side, Bundle bundle) const;
  /// Null if the shim mux has no such path.
  const ShimMuxPath *shimMuxPath(PortSide side, Port outer) const;
  /// The code for a shim burst length in bytes, where 0 means the largest.
  std::optional<int> burstCode(int64_t bytes) const;

  /// The default packet id of a tile's control port and tokens. Ids that are unique across the
  /// device exist only up to 4 columns and 6 rows.
  std::optional<int> controllerId(TileCoord tile, bool uniqueAcrossDevice = false) const;
};

} // namespace tessera
