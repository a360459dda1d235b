#pragma once

#include "tessera/Dialect/StructureOps.h"
#include "tessera/Formats/CoreElf.h"

namespace tessera {

/// Gives the core its kImagesAttr, so that its device's configuration loads these bytes.
void setImages(aie::CoreOp core, llvm::ArrayRef<MemoryImage> images);

} // namespace tessera
