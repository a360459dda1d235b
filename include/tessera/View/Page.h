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
  std::string fingerprint; ///< Of its design. Reports of the first release have none.
  size_t device = 0;       ///< The first that uses every tile that the findings name.

  /// Takes the JSON of `tessera run` or `tessera check`. Refuses that of a run that ended well, and
  /// that of another design.
  static llvm::Expected<HangReport> parse(llvm::StringRef json, const DesignUse &design,
                                          llvm::StringRef fingerprint);
};

/// One HTML file that loads nothing else.
std::string renderPage(llvm::StringRef title, const DesignUse &design,
                       const std::optional<HangReport> &hang);

} // namespace tessera::view
