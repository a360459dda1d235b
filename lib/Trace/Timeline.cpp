#include "tessera/Trace/Timeline.h"

#include "llvm/Support/FormatVariadic.h"

namespace tessera::trace {

std::string TrackInfo::title() const {
  return event + (subject.empty() ? "" : ": " + subject) + (fifo.empty() ? "" : ", @" + fifo);
}

std::string unitName(TileCoord tile, llvm::StringRef part) {
  return llvm::formatv("tile {0} {1}", tile, part);
}

} // namespace tessera::trace
