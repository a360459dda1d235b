#include "tessera/Dialect/Pools.h"

using namespace mlir;

namespace tessera {

SmallVector<int> segmentIndices(aie::ObjectFifoPoolOp pool, ArrayAttr names) {
  SmallVector<int> indices;
  int index = 0;
  for (auto segment : pool.getOps<aie::ObjectFifoSegmentOp>()) {
    if (!names || llvm::is_contained(names, FlatSymbolRefAttr::get(segment.getSymNameAttr())))
      indices.push_back(index);
    ++index;
  }
  return indices;
}

MemRefType objectTypeOf(aie::ObjectFifoPoolOp pool, ArrayRef<int> segments) {
  auto all = llvm::to_vector(pool.getOps<aie::ObjectFifoSegmentOp>());
  if (segments.size() == all.size())
    return pool.getObjectType();
  const int64_t offset = all[segments.front()].getOffset();
  const int64_t end = int64_t{all[segments.back()].getOffset()} + all[segments.back()].getSize();
  const Type element = pool.getObjectType().getElementType();
  if (offset == 0)
    return MemRefType::get(end, element);
  return MemRefType::get(end - offset, element,
                         StridedLayoutAttr::get(pool.getContext(), offset, {1}));
}

ArrayRef<aie::BdDimLayoutAttr> patternOf(aie::ObjectFifoDmaEndpointOp endpoint, int place) {
  const Attribute given = endpoint.getDimensionsAttr();
  if (auto each = dyn_cast_or_null<aie::BdDimLayoutArrayArrayAttr>(given); each && !each.empty())
    return each[place].getValue();
  auto shared = dyn_cast_or_null<aie::BdDimLayoutArrayAttr>(given);
  return shared ? shared.getValue() : ArrayRef<aie::BdDimLayoutAttr>();
}

} // namespace tessera
