// Retired ops of `aie`.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/RetiredOps.h.inc"
