#include "tessera/Transforms/Core/Passes.h"

#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"
#include "tessera/Targets/Core/Outline.h"

using namespace mlir;

namespace tessera {
#define GEN_PASS_DEF_ASSIGNCORELINKFILES
#include "tessera/Transforms/Core/Passes.h.inc"

namespace {

constexpr StringLiteral kFile = "link_with";
constexpr StringLiteral kMode = "link_with_mode";

struct LinkedFiles {
  aie::CoreOp core;
  SetVector<Attribute> linked;
  SetVector<Attribute> merged;
};

LogicalResult checkMode(func::FuncOp function) {
  Attribute mode = function->getAttr(kMode);
  if (mode && mode != StringAttr::get(function.getContext(), "merge"))
    return function.emitOpError() << "has the " << kMode << " " << mode
                                  << ", but the only mode is \"merge\"";
  if (mode && !function->hasAttrOfType<StringAttr>(kFile))
    return function.emitOpError() << "has a " << kMode << " but no file; add " << kFile;
  return success();
}

struct AssignCoreLinkFiles : impl::AssignCoreLinkFilesBase<AssignCoreLinkFiles> {
  void runOnOperation() override {
    aie::DeviceOp device = getOperation();
    for (auto function : device.getOps<func::FuncOp>())
      if (failed(checkMode(function)))
        return signalPassFailure();

    SymbolTableCollection symbols;
    DenseSet<Operation *> called;
    SmallVector<LinkedFiles> cores;
    DenseSet<Attribute> linked;
    for (auto core : device.getOps<aie::CoreOp>()) {
      const SetVector<Operation *> used = symbolsUsedBy(core, symbols);
      called.insert_range(used);
      linked.insert_range(cores.emplace_back(collect(core, used.getArrayRef())).linked);
    }
    for (LinkedFiles &files : cores) {
      for (Attribute file : files.merged) {
        if (linked.contains(file)) {
          files.core.emitOpError()
              << "merges " << file << ", which the device also links; give all "
              << "its functions the same " << kMode;
          return signalPassFailure();
        }
      }
    }
    for (auto function : device.getOps<func::FuncOp>())
      if (function->hasAttr(kFile) && !called.contains(function))
        warnAt(function.getLoc(), Warning::UncalledKernel)
            << "no core calls @" << function.getName() << ", so " << function->getAttr(kFile)
            << " is not linked for it";
    llvm::for_each(cores, apply);
  }

  static LinkedFiles collect(aie::CoreOp core, ArrayRef<Operation *> used) {
    LinkedFiles files{core};
    if (core.getLinkWithAttr())
      files.linked.insert(core.getLinkWithAttr());
    if (core.getLinkFilesAttr())
      files.linked.insert_range(core.getLinkFilesAttr());
    if (core.getLinkMergeFilesAttr())
      files.merged.insert_range(core.getLinkMergeFilesAttr());
    for (Operation *symbol : used)
      if (auto file = symbol->getAttrOfType<StringAttr>(kFile))
        (symbol->hasAttr(kMode) ? files.merged : files.linked).insert(file);
    core.walk([](func::CallIndirectOp call) {
      warnAt(call.getLoc(), Warning::IndirectCall,
             "the file that defines the target of an indirect call cannot be known; name "
             "it in the core's link_files");
    });
    return files;
  }

  static void apply(LinkedFiles &files) {
    Builder builder(files.core);
    files.core.removeLinkWithAttr();
    if (!files.linked.empty())
      files.core.setLinkFilesAttr(builder.getArrayAttr(files.linked.getArrayRef()));
    if (!files.merged.empty())
      files.core.setLinkMergeFilesAttr(builder.getArrayAttr(files.merged.getArrayRef()));
  }
};

} // namespace
} // namespace tessera
