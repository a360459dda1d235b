// A core's program as text.
#pragma once

#include "tessera/Isa/CoreCode.h"

#include <optional>

namespace tessera::code {

/// Text that the assembler reads, with each bundle's address and bits in a comment. Bytes that are
/// no bundle appear as data. The architecture must have a table.
void printListing(const CoreCode &code, llvm::raw_ostream &os);

/// The architecture whose bundles a program starts with. Nothing if neither fits better.
std::optional<Arch> architectureOf(llvm::ArrayRef<uint8_t> text);

} // namespace tessera::code
