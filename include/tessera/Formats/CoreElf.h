// A core's linked program.
#pragma once

#include "tessera/Device/Device.h"
#include "tessera/Isa/CoreCode.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace tessera {

/// The deepest chain of calls, by the frame sizes in `.stack_sizes`.
struct StackNeed {
  uint64_t bytes = 0;
  std::vector<std::string> chain;
  /// Whether the chain starts at the entry point and has the frame of the code that calls `main`.
  bool includesStartUp = false;
  std::string recursiveFunction; ///< If there is one, `bytes` is only a lower bound.
};

struct CoreElf {
  struct Segment {
    uint32_t address = 0; ///< As the core sees it.
    uint32_t sizeBytes = 0;
    std::string bytes; ///< Zeros follow, up to the size.
  };

  std::vector<Segment> segments;
  /// Nothing if the file records no frame. Without relocations, calls are unknown and this is the
  /// largest frame.
  std::optional<StackNeed> stack;
  /// Nothing if the header names none whose instructions are known.
  std::optional<Arch> arch;
  std::vector<code::Symbol> symbols;
};

llvm::Expected<CoreElf> readCoreElf(llvm::StringRef bytes);

/// For a listing. It also takes an object that is not linked, whose sections of code it lays end
/// to end. Nothing if the instructions of its architecture are not known.
llvm::Expected<std::optional<code::CoreCode>> readCoreCode(llvm::StringRef bytes);
bool isUnlinkedObject(llvm::StringRef bytes);

std::string writeCoreElf(const code::CoreCode &code);

struct MemoryImage {
  uint32_t address = 0; ///< In the array.
  std::string bytes;
};

/// Places the segments in the memories of the core on `tile`. Reports a program that
/// is too large, and data outside the memories that the core reaches.
llvm::Expected<std::vector<MemoryImage>> loadCoreElf(const CoreElf &elf, const Device &device,
                                                     TileCoord tile);

} // namespace tessera
