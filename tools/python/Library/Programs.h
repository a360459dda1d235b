// From a design or a container to what a session launches.
#pragma once

#include "Json.h"
#include "tessera/Program/Program.h"
#include "tessera/Sim/Simulator.h"
#include "tessera/Support/Warnings.h"

namespace tessera::python {

/// A program, and how to run it.
struct Built {
  std::shared_ptr<const Program> program; ///< Null if its source was refused.
  WarningPolicy warnings;
  sim::Options options;
  bool recordsTimeline = false;
  /// As in Designs.h, with the `arguments` that the sequence declares.
  json::Value reply = nullptr;
};

llvm::Expected<Built> buildForSimulator(const std::string &design, const json::Value &given);

/// `instructions` count only if the request names them, as `insts`.
llvm::Expected<Built> loadContainer(const std::string &container, const std::string &instructions,
                                    const json::Value &given);

} // namespace tessera::python
