#pragma once

#include <string>

namespace tessera {

/// A place in the user's source. An empty file stands for an unknown place.
struct SourcePlace {
  std::string file;
  int line = 0;
  int column = 0;
  bool operator==(const SourcePlace &) const = default;
};

} // namespace tessera
