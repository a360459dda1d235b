// Where the programs of a build's cores come from.
#pragma once

#include "tessera/Compiler/BuildFiles.h"
#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/Container.h"
#include "tessera/Targets/Configuration/CoreImages.h"

namespace tessera {

/// A build calls the functions in the order given here, and only if an output needs programs.
class CoreSource {
public:
  virtual ~CoreSource() = default;

  /// Says what is missing, so that a build can go on without its optional outputs.
  virtual llvm::Error checkAvailable(llvm::ArrayRef<aie::DeviceOp> devices) = 0;

  /// Whether linkForMeasuring would give anything.
  virtual bool canMeasure(llvm::ArrayRef<aie::DeviceOp> /*devices*/) { return false; }
  /// An ELF for each core that builds, from which to read what memory it needs.
  virtual llvm::DenseMap<mlir::Operation *, std::string>
  linkForMeasuring(llvm::ArrayRef<aie::DeviceOp> /*devices*/, const BuildFiles & /*files*/) {
    return llvm::DenseMap<mlir::Operation *, std::string>();
  }

  /// Puts each core of physical IR in `programs`, and adds any Output::CoreElf.
  virtual mlir::LogicalResult loadPrograms(llvm::ArrayRef<aie::DeviceOp> devices,
                                           CoreImages &programs, BuildFiles &files) = 0;

  /// The extra section of a container that holds these devices. Their sequences are lowered by now.
  /// `earlier` is that of the xclbin which is being extended, and is replaced by the result.
  virtual mlir::FailureOr<std::optional<Payload>>
  payload(llvm::ArrayRef<aie::DeviceOp> devices, const std::optional<Payload> &earlier) = 0;
};

} // namespace tessera
