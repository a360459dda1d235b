// Where the bytes that are written to a path end up.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace tessera {

/// The absolute path at the end of any symbolic links, whether or not a file is there yet. Nothing
/// for a standard stream, a pipe or a device, which cannot be replaced by renaming.
std::optional<std::string> fileBehind(llvm::StringRef path);

} // namespace tessera
