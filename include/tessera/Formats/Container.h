// What the xclbin and the ELF containers have in common.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <string>
#include <vector>

namespace tessera {

using Uuid = std::array<uint8_t, 16>;

/// A version 8 UUID that is a digest of the content.
Uuid uuidOf(llvm::StringRef content);
std::string formatUuid(const Uuid &uuid);

/// What built a container.
struct Provenance {
  std::string version; ///< Of Tessera.
  std::string flags;
  bool operator==(const Provenance &) const = default;
};

/// A section that the device's runtime ignores. Its owner gives meaning to the version and bytes.
struct Payload {
  uint32_t version = 0;
  std::string bytes;
  bool operator==(const Payload &) const = default;
};

/// Refuses bytes that end inside a word. `what` names them in the error.
llvm::Expected<std::vector<uint32_t>> toWords(llvm::StringRef bytes, llvm::StringRef what);

} // namespace tessera
