// The rules of LegacyOps.td, RetiredOps.td and CertOps.td.
#include "Checks.h"
#include "tessera/Dialect/CertOps.h"
#include "tessera/Dialect/LegacyOps.h"
#include "tessera/Dialect/RetiredOps.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace tessera {

LogicalResult aiex::MulticastOp::verify() { return checkHoldsOnly<MultiDestOp>(*this); }
LogicalResult aiex::BroadcastPacketOp::verify() { return checkHoldsOnly<BpIdOp>(*this); }
LogicalResult aiex::BpIdOp::verify() { return checkHoldsOnly<BpDestOp>(*this); }

LogicalResult aiex::CertWrite32DOp::verify() {
  constexpr int kLastRegister = 23;
  return failure(
      (getAddressIsReg() &&
       checkRange(*this, "the address register", getAddress(), 0, kLastRegister)) ||
      (getValueIsReg() && checkRange(*this, "the value register", getValue(), 0, kLastRegister)));
}

LogicalResult aie::ObjectFifoRegisterProcessOp::verify() {
  std::optional<int64_t> passes = constantOf(getLength());
  if (!passes || *passes < 1)
    return emitOpError() << "needs a constant length of at least 1";
  for (Value pattern : {Value(getAcquirePatternTensor()), Value(getReleasePatternTensor())}) {
    DenseIntElementsAttr counts;
    if (!matchPattern(pattern, m_Constant(&counts)))
      return emitOpError() << "needs constant patterns";
    if (counts.size() != 1 && counts.size() != *passes)
      return emitOpError() << "has a pattern of " << counts.size()
                           << " entries, but needs one, or one for each of its " << *passes
                           << " passes";
  }
  return success();
}

} // namespace tessera
