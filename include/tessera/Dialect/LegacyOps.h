// Shorthands and retired ops of `aiex`.
#pragma once

#include "tessera/Dialect/DmaOps.h"

#define GET_OP_CLASSES
#include "tessera/Dialect/LegacyOps.h.inc"
