// The page that `tessera view` writes.
#pragma once

#include "tessera/View/Resources.h"

namespace tessera::view {

/// Why a run stopped.
struct HangReport {
  struct Finding {
    std::string kind;
    std::string message;
    std::string place;
    std::optional<TileCoord> tile;
  };

  std::vector<Finding> findings;
  size_t device = 0; ///< The first that uses every tile that the findings name.

  /// Takes the JSON of `tessera run` or `tessera check`. Refuses that of a run that ended well, and
  /// one that fits no device of the design.
  static llvm::Expected<HangReport> parse(llvm::StringRef json, const DesignUse &design);
};

/// One HTML file that loads nothing else.
std::string renderPage(llvm::StringRef title, const DesignUse &design,
                       const std::optional<HangReport> &hang);

} // namespace tessera::view
