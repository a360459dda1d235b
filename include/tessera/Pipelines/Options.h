// What changes a design's meaning, and the names that flags and pipelines give to it.
#pragma once

#include "tessera/Registers/Reconfigure.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <variant>
#include <vector>

namespace tessera {

struct CompileOptions {
  /// Gets a table of the time that each pass takes. Changes nothing else.
  llvm::raw_ostream *passTimes = nullptr;

  bool verifiesEachPass = false;

  // Placement and memory.
  std::string placer = "sequential_placer";
  int placerSeed = 1;
  double placerEffort = 1;
  int coresPerColumn = -1;
  std::string allocationScheme;
  int allocationBudget = 100'000;
  int defaultStackBytes = 0; ///< 0 leaves the size to the compiler.

  // Object fifos.
  bool dynamicFifos = true;
  bool packetSwitchedFifos = false;
  bool skipsPoolCheck = false;

  // Routing and control packets.
  bool allowDeadlockProneRouting = false;
  bool controlOverlay = false;
  bool loadByControlPackets = false;

  // Runtime sequences.
  bool keepNestedSequences = false; ///< Does not inline the sequences that `aiex.run` names.
  bool enforceQueueDepth = true;
  bool reclaimsDescriptors = false;
  bool compactInstructions = false;
  bool expandLoadPdis = false;
  Reconfiguration reconfiguration = Reconfiguration::Full; ///< Delta implies expandLoadPdis.
};

/// The parts of a compilation that read options.
enum CompileStage : uint8_t { kToPhysical = 1, kSequenceLowering = 2, kEncoding = 4 };

struct NamedOption {
  llvm::StringLiteral name; ///< As aiecc spells it.
  std::variant<bool CompileOptions::*, int CompileOptions::*, double CompileOptions::*,
               std::string CompileOptions::*, Reconfiguration CompileOptions::*>
      field;
  unsigned stages;
  llvm::StringLiteral help;
};

llvm::ArrayRef<NamedOption> namedCompileOptions();

struct NamedReconfiguration {
  llvm::StringLiteral name;
  Reconfiguration value;
  llvm::StringLiteral help;
};

inline constexpr NamedReconfiguration kNamedReconfigurations[] = {
    {"full", Reconfiguration::Full, "The whole configuration (the default)"},
    {"delta", Reconfiguration::Delta,
     "Only what differs, where that is safe; implies --expand-load-pdis"}};

/// Those that differ from their defaults, as --NAME=VALUE, in a fixed order.
std::vector<std::string> flagsOf(const CompileOptions &options);

} // namespace tessera
