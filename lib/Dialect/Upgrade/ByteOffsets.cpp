// Until March 2024 a descriptor's offset counted bytes, in the same text that counts elements now.
#include "Upgrader.h"
#include "tessera/Dialect/Queries.h"
#include "tessera/Dialect/Warnings.h"
#include "tessera/Support/WarningNames.h"

using namespace mlir;

namespace tessera {

void upgradeByteOffsets(aie::DeviceOp device) {
  SmallVector<std::pair<aie::DmaBdOp, int64_t>> inElements;
  aie::DmaBdOp pastEnd;
  const WalkResult walked = device.walk([&](aie::DmaBdOp bd) {
    auto offset = dyn_cast_or_null<IntegerAttr>(bd->getDiscardableAttr("offset"));
    auto type = bd->getNumOperands() ? dyn_cast<MemRefType>(bd->getOperand(0).getType()) : nullptr;
    const std::optional<int64_t> bytes = type ? bytesOf(type) : std::nullopt;
    const int64_t number = offset ? offset.getValue().trySExtValue().value_or(-1) : 0;
    // Sizes and strides counted words then, which only for words are elements too.
    if (!bytes || number < 0 || number >= *bytes || number % kWordBytes ||
        elementBits(type) != kWordBits)
      return WalkResult::interrupt();
    if (!pastEnd && number >= type.getNumElements())
      pastEnd = bd;
    if (number)
      inElements.emplace_back(bd, number / kWordBytes);
    return WalkResult::advance();
  });
  if (walked.wasInterrupted() || !pastEnd)
    return;
  warnAt(pastEnd.getLoc(), Warning::ByteOffsets)
      << "this descriptor would start past its buffer, so the offsets of this device are read as "
         "bytes, as until March 2024; 'tessera upgrade' writes them as elements";
  for (auto [bd, offset] : inElements)
    bd->setDiscardableAttr("offset", Builder(bd).getI64IntegerAttr(offset));
}

} // namespace tessera
