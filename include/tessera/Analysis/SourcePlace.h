#pragma once

#include "tessera/Support/SourcePlace.h"

#include "mlir/IR/Location.h"

namespace tessera {

/// The user's line behind a location.
inline SourcePlace placeOf(mlir::Location location) {
  auto place = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!place)
    return {};
  return {place.getFilename().str(), static_cast<int>(place.getLine()),
          static_cast<int>(place.getColumn())};
}

} // namespace tessera
