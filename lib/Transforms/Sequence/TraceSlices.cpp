#include "tessera/Transforms/Sequence/TraceSlices.h"
#include "tessera/Dialect/Marks.h"

using namespace mlir;

namespace tessera {

SmallVector<TraceSlice> traceSlicesOf(aie::RuntimeSequenceOp sequence) {
  SmallVector<TraceSlice> slices;
  if (aie::TraceBufferAttr own = sequence.getTraceBufferAttr())
    slices.push_back(
        {SymbolRefAttr::get(sequence->getParentOfType<aie::DeviceOp>().getSymNameAttr(),
                            FlatSymbolRefAttr::get(sequence.getSymNameAttr())),
         own});
  if (auto inlined = sequence->getAttrOfType<ArrayAttr>(kTraceSlicesAttr))
    for (Attribute entry : inlined)
      if (auto pair = dyn_cast<ArrayAttr>(entry); pair && pair.size() == 2 &&
                                                  isa<SymbolRefAttr>(pair[0]) &&
                                                  isa<aie::TraceBufferAttr>(pair[1]))
        slices.push_back({cast<SymbolRefAttr>(pair[0]), cast<aie::TraceBufferAttr>(pair[1])});
  return slices;
}

void addTraceSlices(aie::RuntimeSequenceOp caller, ArrayRef<TraceSlice> slices) {
  if (slices.empty())
    return;
  Builder builder(caller);
  SmallVector<Attribute> entries;
  if (auto earlier = caller->getAttrOfType<ArrayAttr>(kTraceSlicesAttr))
    llvm::append_range(entries, earlier);
  for (const TraceSlice &slice : slices)
    entries.push_back(builder.getArrayAttr({slice.origin, slice.buffer}));
  caller->setAttr(kTraceSlicesAttr, builder.getArrayAttr(entries));
}

BlockArgument traceArgumentOf(aie::RuntimeSequenceOp sequence, int64_t number) {
  for (BlockArgument argument : sequence.getBody().getArguments())
    if (argument.getArgNumber() >= number && isa<BaseMemRefType>(argument.getType()))
      return argument;
  return nullptr;
}

} // namespace tessera
