#include "tessera/Device/Device.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace tessera {

TileKind Device::kindOf(TileCoord tile) const {
  if (tile.row == 0)
    return nocColumns >> tile.col & 1 ? TileKind::ShimNoc : TileKind::ShimPl;
  return tile.row < firstCoreRow() ? TileKind::Mem : TileKind::Core;
}

SmallVector<TileCoord> Device::tilesOfKind(TileKind kind) const {
  SmallVector<TileCoord> tiles;
  for (int index = 0; index < tileCount(); ++index)
    if (kindOf(tileAt(index)) == kind)
      tiles.push_back(tileAt(index));
  return tiles;
}

uint32_t Device::address(TileCoord tile, uint32_t offset) const {
  return (static_cast<uint32_t>(tile.col) << archSpec().colShift | static_cast<uint32_t>(tile.row)
                                                                       << archSpec().rowShift) +
         offset;
}

TileOffset Device::splitAddress(uint32_t address) const {
  const ArchSpec &spec = archSpec();
  int col = static_cast<int>(address >> spec.colShift);
  int row = static_cast<int>((address & ((1U << spec.colShift) - 1)) >> spec.rowShift);
  return {{col, row}, address & (tileSpaceBytes() - 1)};
}

SmallVector<Window, 4> Device::coreWindows(TileCoord core) const {
  SmallVector<Window, 4> windows;
  if (kindOf(core) != TileKind::Core)
    return windows;
  // A tile's memory lies east of its core, except on the even rows of AIE1.
  Bundle own = isAie1() && core.row % 2 == 0 ? Bundle::West : Bundle::East;
  const TileSpec &tile = spec(TileKind::Core);
  for (auto [index, direction] : enumerate(kCompass)) {
    TileCoord owner = direction == own ? core : neighbour(core, direction);
    if (contains(owner) && kindOf(owner) == TileKind::Core)
      windows.push_back(
          {owner, archSpec().coreWindowBase + static_cast<uint32_t>(index * tile.memoryBytes),
           static_cast<int>(index) * tile.locks});
  }
  return windows;
}

SmallVector<Window, 4> Device::dmaWindows(TileCoord dma) const {
  if (kindOf(dma) != TileKind::Mem)
    return {Window{dma}};
  SmallVector<Window, 4> windows;
  const TileSpec &tile = spec(TileKind::Mem);
  for (int index : {0, 1, 2}) {
    TileCoord owner{dma.col + index - 1, dma.row};
    if (contains(owner))
      windows.push_back(
          {owner, static_cast<uint32_t>(index * tile.memoryBytes), index * tile.locks});
  }
  return windows;
}

static std::optional<Window> windowOnto(ArrayRef<Window> windows, TileCoord owner) {
  for (const Window &window : windows)
    if (window.owner == owner)
      return window;
  return std::nullopt;
}

std::optional<Window> Device::coreWindow(TileCoord core, TileCoord owner) const {
  return windowOnto(coreWindows(core), owner);
}

std::optional<Window> Device::dmaWindow(TileCoord dma, TileCoord owner) const {
  return windowOnto(dmaWindows(dma), owner);
}

int Device::portCount(TileCoord tile, PortSide side, Bundle bundle) const {
  // South of the shim lie the mux and the controller.
  if (isCompass(bundle) && bundle != Bundle::South && !contains(neighbour(tile, bundle)))
    return 0;
  if (bundle == Bundle::TileControl && kindOf(tile) == TileKind::ShimPl)
    return 0;
  return spec(tile).streamSwitch.count(side, bundle);
}

const ShimMuxPath *Device::shimMuxPath(PortSide side, Port outer) const {
  for (const ShimMuxPath &path : archSpec().shimMux)
    if (path.side == side && path.outer == outer)
      return &path;
  return nullptr;
}

std::optional<int> Device::burstCode(int64_t bytes) const {
  constexpr int kShortestBurst = 64;
  int longest = archSpec().maxBurstBytes;
  for (int code = 0; kShortestBurst << code <= longest; ++code)
    if (kShortestBurst << code == (bytes ? bytes : longest))
      return code;
  return std::nullopt;
}

std::optional<int> Device::controllerId(TileCoord tile, bool uniqueAcrossDevice) const {
  constexpr int kCols = 4;
  constexpr int kRows = 6;
  static constexpr int kIds[kCols][kRows] = {{15, 26, 27, 29, 30, 31},
                                             {14, 21, 22, 23, 24, 25},
                                             {13, 11, 17, 18, 19, 20},
                                             {12, 28, 7, 8, 9, 10}};
  if (!uniqueAcrossDevice)
    return rows <= kRows ? kIds[0][tile.row] : tile.row;
  if (cols > kCols || rows > kRows)
    return std::nullopt;
  return kIds[tile.col][tile.row];
}

} // namespace tessera
