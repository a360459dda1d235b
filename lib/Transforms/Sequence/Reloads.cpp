#include "Reloads.h"

#include "tessera/Dialect/SequenceOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace tessera::sequence {
namespace {

/// The number or the device by which a load names its image.
Attribute imageOf(aiex::LoadPdiOp load) {
  if (FlatSymbolRefAttr device = load.getDeviceRefAttr())
    return device;
  return Builder(load).getI64IntegerAttr(load.getId());
}

/// Collects the loads that may name the image that was loaded last, which is one of `last`.
void findReloads(Region &region, DenseSet<Attribute> &last, llvm::SetVector<Operation *> &reloads) {
  for (Operation &op : region.getOps()) {
    if (auto load = dyn_cast<aiex::LoadPdiOp>(op)) {
      if (last.contains(imageOf(load)))
        reloads.insert(load);
      last = {imageOf(load)};
    }
    if (!op.getNumRegions())
      continue;
    const DenseSet<Attribute> before = last;
    for (Region &inner : op.getRegions()) {
      DenseSet<Attribute> after = before;
      findReloads(inner, after, reloads);
      // A loop's body may follow itself.
      if (!isa<scf::IfOp>(op) && after != before)
        findReloads(inner, after, reloads);
      last.insert_range(after);
    }
  }
}

bool loadsAgain(aie::RuntimeSequenceOp sequence) {
  int loads = 0;
  sequence->walk([&](aiex::LoadPdiOp) { ++loads; });
  return loads > 1;
}

} // namespace

SmallVector<aiex::LoadPdiOp> reloadsIn(aie::DeviceOp device) {
  llvm::SetVector<Operation *> reloads;
  DenseSet<Attribute> endings;
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>()) {
    DenseSet<Attribute> last;
    findReloads(sequence.getBody(), last, reloads);
    endings.insert_range(last);
  }
  for (auto sequence : device.getOps<aie::RuntimeSequenceOp>())
    if (DenseSet<Attribute> last = endings; !last.empty() && loadsAgain(sequence))
      findReloads(sequence.getBody(), last, reloads);
  return llvm::map_to_vector(reloads, [](Operation *op) { return cast<aiex::LoadPdiOp>(op); });
}

} // namespace tessera::sequence
