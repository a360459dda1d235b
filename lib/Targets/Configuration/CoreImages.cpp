#include "tessera/Targets/Configuration/CoreImages.h"

#include "tessera/Targets/Configuration/Configuration.h"

using namespace mlir;

namespace tessera {

void setImages(aie::CoreOp core, ArrayRef<MemoryImage> images) {
  Builder builder(core.getContext());
  SmallVector<Attribute> pairs;
  for (const MemoryImage &image : images)
    pairs.push_back(builder.getArrayAttr(
        {builder.getI64IntegerAttr(image.address), builder.getStringAttr(image.bytes)}));
  core->setDiscardableAttr(kImagesAttr, builder.getArrayAttr(pairs));
}

} // namespace tessera
