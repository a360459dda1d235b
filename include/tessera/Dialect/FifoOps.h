// Object fifos.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/FifoOps.h.inc"
