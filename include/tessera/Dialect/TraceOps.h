// Trace units.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/TraceOps.h.inc"
