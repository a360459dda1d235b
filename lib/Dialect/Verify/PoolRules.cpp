// The rules of pools, their segments and their endpoints.
#include "Checks.h"
#include "References.h"
#include "tessera/Dialect/Pools.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace tessera {
namespace {

Check checkSegmentsCover(aie::ObjectFifoPoolOp pool) {
  int64_t next = 0;
  for (auto segment : pool.getOps<aie::ObjectFifoSegmentOp>()) {
    if (segment.getOffset() != next)
      return segment.emitOpError() << "starts at element " << segment.getOffset()
                                   << ", but segments cover the object in order; start at " << next;
    next += segment.getSize();
  }
  if (const int64_t elements = pool.getObjectType().getNumElements(); next != elements || !next)
    return pool.emitOpError() << "has segments of " << next << " elements in all, but objects of "
                              << elements << "; make them cover the object";
  return success();
}

Check checkOnePerBuffer(aie::ObjectFifoPoolOp pool, ArrayAttr names, StringRef what) {
  if (!names || std::cmp_equal(names.size(), pool.getDepth()))
    return success();
  return pool.emitOpError() << "names " << names.size() << " " << what << " for a depth of "
                            << pool.getDepth();
}

Check checkLockKinds(aie::ObjectFifoPoolOp pool) {
  const bool isAie1 = deviceOf(pool).isAie1();
  if (pool.getLocksAttr() && (!isAie1 || !pool.hasLocks()))
    return pool.emitOpError() << "names a lock for each buffer, which only a synchronised pool on "
                                 "AIE1 has; remove them";
  if (isAie1 && (pool.getRepeatCount() > 1 ||
                 !llvm::hasSingleElement(pool.getOps<aie::ObjectFifoSegmentOp>())))
    return pool.emitOpError()
           << "has a repeatCount or several segments, which need the counting locks of AIE2";
  for (auto segment : pool.getOps<aie::ObjectFifoSegmentOp>())
    if ((segment.getProduceLockAttr() || segment.getConsumeLockAttr()) &&
        (isAie1 || !pool.hasLocks() || !segment.getProduceLockAttr() ||
         !segment.getConsumeLockAttr()))
      return segment.emitOpError() << "may name both a produceLock and a consumeLock, in a "
                                      "synchronised pool on AIE2 or later, or else neither";
  return success();
}

template <typename Kind>
LogicalResult expectAll(Operation *op, ArrayRef<Attribute> names, Symbols &symbols) {
  for (Attribute name : names)
    if (name && !isa_and_nonnull<Kind>(symbols.local(name)))
      return reportWrongSymbol(op, name, symbols.local(name),
                               ("an " + Kind::getOperationName()).str());
  return success();
}

ArrayRef<Attribute> listOf(ArrayAttr names) {
  return names ? names.getValue() : ArrayRef<Attribute>();
}

LogicalResult verifyParts(aie::ObjectFifoPoolOp pool, Symbols &symbols) {
  if (failed(expectAll<aie::BufferOp>(pool, listOf(pool.getBuffersAttr()), symbols)) ||
      failed(expectAll<aie::LockOp>(pool, listOf(pool.getLocksAttr()), symbols)))
    return failure();
  for (Attribute name : listOf(pool.getBuffersAttr()))
    if (auto buffer = cast<aie::BufferOp>(symbols.local(name));
        buffer.getType() != pool.getObjectType())
      return pool.emitOpError() << "has objects of " << pool.getObjectType() << ", but its buffer "
                                << name << " is " << buffer.getType();
  for (auto segment : pool.getOps<aie::ObjectFifoSegmentOp>())
    if (failed(expectAll<aie::LockOp>(
            segment, {segment.getProduceLockAttr(), segment.getConsumeLockAttr()}, symbols)))
      return failure();
  return success();
}

template <typename EndpointOp>
LogicalResult verifyEndpoint(EndpointOp endpoint, Symbols &symbols) {
  if (failed(expectAll<aie::ObjectFifoPoolOp>(endpoint, endpoint.getPoolAttr(), symbols)))
    return failure();
  auto pool = cast<aie::ObjectFifoPoolOp>(symbols.local(endpoint.getPoolAttr()));
  const ArrayAttr names = endpoint.getSegmentsAttr();
  const SmallVector<int> indices = segmentIndices(pool, names);
  auto all = llvm::to_vector(pool.template getOps<aie::ObjectFifoSegmentOp>());
  const auto nameAt = [&](int index) -> Attribute {
    return FlatSymbolRefAttr::get(all[index].getSymNameAttr());
  };
  if (names && (names.empty() || !llvm::equal(names, llvm::map_range(indices, nameAt))))
    return endpoint.emitOpError() << "lists the segments " << names << ", but needs some of "
                                  << endpoint.getPoolAttr() << "'s, each once and in their order";
  if constexpr (std::is_same_v<EndpointOp, aie::ObjectFifoCoreEndpointOp>) {
    if (indices.back() - indices.front() >= std::ssize(indices))
      return endpoint.emitOpError() << "skips a segment, but a core gets one run of elements; "
                                       "declare an endpoint for each run";
  } else if (auto each =
                 dyn_cast_or_null<aie::BdDimLayoutArrayArrayAttr>(endpoint.getDimensionsAttr());
             each && !each.empty() && each.size() != indices.size()) {
    return endpoint.emitOpError() << "has " << each.size() << " access patterns for "
                                  << indices.size() << " segments";
  }
  return success();
}

} // namespace

LogicalResult aie::ObjectFifoPoolOp::verifyRegions() {
  if (checkTile(*this, getTile(), {TileKind::Core, TileKind::Mem}) ||
      checkHoldsOnly<ObjectFifoSegmentOp>(*this))
    return failure();
  if (!bytesOf(getObjectType()) || !getObjectType().getLayout().isIdentity())
    return emitOpError() << "needs objects of a static size and no layout, but has "
                         << getObjectType();
  if (const ArrayAttr values = getInitValuesAttr();
      values &&
      (checkRange(*this, "the number of initial values", std::ssize(values), 1, getDepth()) ||
       checkInitialValues(*this, values, getObjectType())))
    return failure();
  return failure(checkSegmentsCover(*this) ||
                 checkOnePerBuffer(*this, getBuffersAttr(), "buffers") ||
                 checkOnePerBuffer(*this, getLocksAttr(), "locks") || checkLockKinds(*this));
}

LogicalResult aie::ObjectFifoCoreEndpointOp::verify() {
  return checkTile(*this, getTile(), TileKind::Core);
}

LogicalResult aie::ObjectFifoDmaEndpointOp::verify() {
  if (checkTile(*this, getTile(), {TileKind::Core, TileKind::Mem}))
    return failure();
  const TileKind kind = *kindOf(getTile());
  const DmaDirection direction = fills() ? DmaDirection::S2MM : DmaDirection::MM2S;
  if (fills() && getPacketAttr())
    return emitOpError() << "fills, so it sends no packet header; put that on the sender";
  return failure(checkChannel(*this, kind, {direction, getChannelIndex().value_or(0)}) ||
                 checkPacket(*this, getPacketAttr()) ||
                 checkPadValue(*this, kind, direction, getPadValue()) ||
                 (getIterCountAttr() && checkNotAie1(*this)));
}

LogicalResult verifyPoolUse(Operation *op, Symbols &symbols) {
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](aie::ObjectFifoPoolOp pool) { return verifyParts(pool, symbols); })
      .Case<aie::ObjectFifoCoreEndpointOp, aie::ObjectFifoDmaEndpointOp>(
          [&](auto endpoint) { return verifyEndpoint(endpoint, symbols); })
      .Default([](Operation *) { return success(); });
}

LogicalResult verifyPoolAccess(Operation *access, FifoPort port,
                               aie::ObjectFifoCoreEndpointOp endpoint, Symbols &symbols) {
  if (failed(verifyEndpoint(endpoint, symbols)))
    return failure();
  const Value tile = access->getParentOfType<aie::CoreOp>().getTile();
  if (!isSameTile(endpoint.getTile(), tile) || port != endpoint.getRole())
    return access->emitOpError() << "needs an endpoint that "
                                 << (port == FifoPort::Produce ? "fills" : "drains") << " on "
                                 << describeTile(tile) << ", but @" << endpoint.getSymName()
                                 << (endpoint.fills() ? " fills" : " drains") << " on "
                                 << describeTile(endpoint.getTile());
  auto pool = cast<aie::ObjectFifoPoolOp>(symbols.local(endpoint.getPoolAttr()));
  MemRefType object = objectTypeOf(pool, segmentIndices(pool, endpoint.getSegmentsAttr()));
  auto acquire = dyn_cast<aie::ObjectFifoAcquireOp>(access);
  // A part that starts at 0 may be written with its strides too.
  if (acquire && acquire.getType().getElementType().canonicalizeStridedLayout() !=
                     object.canonicalizeStridedLayout())
    return access->emitOpError() << "returns " << acquire.getType().getElementType() << ", but @"
                                 << endpoint.getSymName() << " gives " << object;
  return success();
}

} // namespace tessera
