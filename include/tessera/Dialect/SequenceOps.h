// DMA tasks, resets, reconfiguration and scratchpad parameters.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/SequenceOps.h.inc"
