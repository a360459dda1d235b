// Static DMA programs and their buffer descriptors.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/DmaOps.h.inc"
