// Control code for the microcontroller of newer devices.
#pragma once

#include "tessera/Dialect/StructureOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/CertOps.h.inc"
