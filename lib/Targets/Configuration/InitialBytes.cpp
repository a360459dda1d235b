#include "InitialBytes.h"

#include "tessera/Dialect/Queries.h"

#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace mlir;

namespace tessera {

std::optional<std::vector<char>> initialBytes(ElementsAttr value, MemRefType type) {
  auto size = static_cast<size_t>(bytesOf(type).value_or(0));
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(value);
      resource && resource.getData().size() == size)
    return resource.getData().vec();
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense || dense.getNumElements() != type.getNumElements())
    return std::nullopt;
  if (!dense.isSplat() && dense.getRawData().size() == size && elementBits(type) % 8 == 0)
    return dense.getRawData().vec();

  auto width = static_cast<unsigned>(elementBits(type));
  std::vector<char> bytes(size);
  size_t position = 0;
  auto append = [&](const APInt &element) {
    APInt bits = element.zextOrTrunc(width);
    if (width % 8 == 0)
      std::memcpy(&bytes[position / 8], bits.getRawData(), width / 8);
    else
      for (unsigned bit = 0; bit < width; ++bit)
        bytes[(position + bit) / 8] |= static_cast<char>(bits[bit] << (position + bit) % 8);
    position += width;
  };
  if (isa<FloatType>(dense.getElementType()))
    for (const APFloat &element : dense.getValues<APFloat>())
      append(element.bitcastToAPInt());
  else if (dense.getElementType().isIntOrIndex())
    llvm::for_each(dense.getValues<APInt>(), append);
  else
    return std::nullopt;
  return bytes;
}

} // namespace tessera
