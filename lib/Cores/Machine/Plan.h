// A bundle, decoded once into what happens in each cycle of its way through the pipeline.
#pragma once

#include "Operands.h"
#include "RegisterFile.h"
#include "tessera/Isa/Bundle.h"

namespace tessera::machine {

/// The scratch space of one bundle in the pipeline. It is no power of two, for the host's cache.
constexpr size_t kFlightBytes = 4096 + 192;

/// A copy between the register file and the bundle's scratch space.
struct Move {
  bool isMasked() const { return writtenBits != ~0U || keptBits != 0; }
  /// Where a part of the register lies in the scratch space.
  size_t flightOf(RegisterFile::Span part) const { return flight + part.offset - file.offset; }

  RegisterFile::Span file;
  uint16_t flight = 0;
  code::Bypass bypass = code::Bypass::None;
  /// For a scalar that lands: the bits that its register has, and those of it that stay.
  uint32_t writtenBits = ~0U, keptBits = 0;
};

/// The part of a source that comes from a result which lands a cycle later. It may have no bytes.
inline RegisterFile::Span bypassed(const Move &result, const Move &source) {
  if (source.bypass == code::Bypass::None || result.bypass != source.bypass ||
      !result.file.overlaps(source.file))
    return {};
  const uint16_t first = std::max(result.file.offset, source.file.offset);
  return {first, static_cast<uint16_t>(std::min(result.file.offset + result.file.bytes,
                                                source.file.offset + source.file.bytes) -
                                       first)};
}

/// A load or store that an Extent in the scratch space will describe.
struct Transfer {
  uint16_t extent = 0;
  uint16_t data = 0, dataBytes = 0;
  uint16_t fixedBytes = 0; ///< If the extent always has so many, from the start of the data.
  bool writes = false;
  bool isImplicit = false;
  bool usesBus = false;
};

/// The parts happen in the order of the fields, and results land before any bundle reads.
struct Stage {
  uint8_t delay = 0; ///< In cycles from the issue.
  uint16_t address = 0;
  sim::CoreEvents events = 0;
  /// It uses a port, or a loop's register while that may change, and so is never translated.
  bool needsCore = false;
  llvm::SmallVector<Move, 0> results;
  llvm::SmallVector<Move, 0> sources;
  llvm::SmallVector<Step, 0> steps;
  llvm::SmallVector<Transfer, 0> transfers;
};

struct Plan {
  std::vector<Stage> stages; ///< Only those with work, in order.
  uint8_t bytes = 0;
  bool jumps = false;
  bool setsUpLoop = false, setsLoopEnd = false;
  bool storesPartOfWord = false;
  /// A register that it reads, and that holds less than the hardware's would.
  llvm::StringRef unmodelledFlag;
};

/// `code` is program memory from the bundle's address on. An error continues "executes ".
llvm::Expected<Plan> planBundle(const RegisterFile &file, uint32_t address,
                                llvm::ArrayRef<uint8_t> code);

} // namespace tessera::machine
